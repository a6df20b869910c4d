//! Meshes as exporters write them.

use std::fs;

use base64::Engine;
use botscope_mesh::{Mesh, load_polygons};
use glam::Vec3;
use serde_json::{Value, json};

const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];

/// Writes the files side by side, and loads the first.
fn load(files: &[(&str, &[u8])]) -> Result<Vec<[[f32; 3]; 3]>, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let mesh = Mesh::load(&folder.path().join(files[0].0)).map_err(|error| error.to_string())?;
    Ok(mesh.corners().collect())
}

fn upward_area(corners: &[[f32; 3]; 3]) -> f32 {
    let [a, b, c] = corners.map(Vec3::from);
    (b - a).cross(c - a).y / 2.0
}

#[test]
fn obj_faces_are_read_in_every_spelling() {
    let vertices =
        "# floor\r\nmtllib gone.mtl\r\nv 0 0 0\r\nv 0 0 1 1.0\r\nv\t1e0 0 \\\r\n 0\r\nvn 0 1 0\r\n";
    for face in ["f 1 2 3", "f 1/1 2/2 3/3", "f 1//1 2//1 3//1 # top", "f -3 -2 -1"] {
        let text = format!("\u{feff}{vertices}{face}");
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for contents in [text.as_bytes(), &utf16] {
            assert_eq!(load(&[("floor.OBJ", contents)]), Ok(vec![TRIANGLE]), "{face}");
        }
    }
}

#[test]
fn the_notch_of_a_concave_face_stays_open() {
    let text = "v 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nf 6 1 2 3 4 5\n";
    let triangles = load(&[("l.obj", text.as_bytes())]).unwrap();
    assert_eq!(triangles.iter().map(|corners| upward_area(corners).abs()).sum::<f32>(), 3.0);

    let file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    fs::write(&file, text).unwrap();
    assert_eq!(load_polygons(file.path()).unwrap().iter().map(Vec::len).collect::<Vec<_>>(), [6]);
}

#[test]
fn a_bad_obj_gets_its_line_and_cause() {
    for (line, cause) in [
        ("v 1 2", "a vertex needs three numbers"),
        ("v 1,5 2 3", "\"1,5\" is not a finite number"),
        ("v inf 2 3", "\"inf\" is not a finite number"),
        ("f 1 2", "a face needs at least three vertices"),
        ("f 1 2 9", "the face uses vertex 9, but 2 are defined so far"),
        ("f 0 1 2", "the face uses vertex 0, but 2 are defined so far"),
    ] {
        let message = load(&[("bad.obj", format!("v 0 0 0\nv 1 0 0\n{line}\n").as_bytes())]).unwrap_err();
        assert!(message.ends_with(&format!("bad.obj line 3: {cause}")), "{message}");
    }
}

fn buffer() -> Vec<u8> {
    TRIANGLE.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// One triangle, mirrored and doubled by its node, and raised by that node's parent.
fn gltf(uri: &str) -> String {
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"translation": [0, 5, 0], "children": [1]}}, {{"mesh": 0, "scale": [-2, 2, 2]}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 0, 1]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{{uri} "byteLength": 36}}]}}"#
    )
}

fn embedded() -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(buffer());
    gltf(&format!(r#""uri": "data:application/octet-stream;base64,{data}","#))
}

fn glb() -> Vec<u8> {
    let json = gltf("");
    let json = format!("{json:<width$}", width = json.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&word(json.len()), &b"JSON"[..], json.as_bytes(), &word(36), b"BIN\0", &buffer()].concat();
    [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
}

#[test]
fn every_form_of_gltf_is_placed_by_its_nodes_and_still_faces_up_when_mirrored() {
    let placed = [[0.0, 5.0, 0.0], [-2.0, 5.0, 0.0], [0.0, 5.0, 2.0]];
    assert!(upward_area(&placed) > 0.0);
    let beside = gltf(r#""uri": "my%20floor.bin","#);
    assert_eq!(load(&[("a.gltf", beside.as_bytes()), ("my floor.bin", &buffer())]), Ok(vec![placed]));
    assert_eq!(load(&[("a.gltf", embedded().as_bytes())]), Ok(vec![placed]));
    assert_eq!(load(&[("a.glb", &glb())]), Ok(vec![placed]));
}

#[test]
fn a_bad_gltf_gets_its_cause() {
    for (from, to, cause) in [
        (r#""meshes": ["#, r#""meshes" ["#, "line 3: expected `:`"),
        (r#""count": 3"#, r#""count": 30"#, "positions lie outside their buffer"),
        (r#""POSITION": 0"#, r#""POSITION": 7"#, "accessor 7, which does not exist"),
        (r#""children": [1]"#, r#""children": [0]"#, "node 0 is in the scene twice"),
        (
            r#""scenes""#,
            r#""extensionsRequired": ["KHR_draco_mesh_compression"], "scenes""#,
            "without compression",
        ),
    ] {
        let message = load(&[("bad.gltf", embedded().replace(from, to).as_bytes())]).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let message = load(&[("a.gltf", gltf(r#""uri": "gone.bin","#).as_bytes())]).unwrap_err();
    assert!(message.contains("cannot read") && message.contains("gone.bin"), "{message}");
}

#[test]
fn no_damage_to_a_glb_causes_a_panic() {
    let whole = glb();
    for index in 0..whole.len() {
        assert!(load(&[("cut.glb", &whole[..index])]).is_err());
        for byte in [0, b'0', b'9'] {
            let mut damaged = whole.clone();
            damaged[index] = byte;
            let triangles = load(&[("damaged.glb", &damaged)]).unwrap_or_default();
            assert!(triangles.as_flattened().as_flattened().iter().all(|number| number.is_finite()));
        }
    }
}

fn load_text(name: &str, text: &str) -> Mesh {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    Mesh::load(&folder.path().join(name)).unwrap()
}

/// A file with a node for one mesh, and an accessor and a view for each run of bytes. The first is the positions.
fn gltf_of(runs: &[(Value, Vec<u8>)]) -> Value {
    let mut file = json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]});
    let (mut accessors, mut views, mut buffers) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (accessor, bytes)) in runs.iter().enumerate() {
        let data = base64::engine::general_purpose::STANDARD.encode(bytes);
        accessors.push(accessor.clone());
        accessors[index]["bufferView"] = index.into();
        views.push(json!({"buffer": index, "byteLength": bytes.len()}));
        buffers.push(
            json!({"uri": format!("data:application/gltf-buffer;base64,{data}"), "byteLength": bytes.len()}),
        );
    }
    (file["accessors"], file["bufferViews"], file["buffers"]) =
        (accessors.into(), views.into(), buffers.into());
    file
}

fn floats<const N: usize>(vectors: &[[f32; N]]) -> (Value, Vec<u8>) {
    let bytes = vectors.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    (json!({"componentType": 5126, "type": format!("VEC{N}"), "count": vectors.len()}), bytes)
}

fn assert_holds(file: &Value, expected: &[[[f32; 3]; 3]]) {
    let found = Vec::from_iter(load_text("a.gltf", &file.to_string()).corners());
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    let is_same = pairs.all(|(a, b)| Vec3::from(*a).abs_diff_eq(Vec3::from(*b), 1e-3));
    assert!(is_same && found.len() == expected.len(), "{found:?} from {file}");
}

#[test]
fn quantised_positions_are_read_in_every_type() {
    for (code, size, most) in [(5120, 1, -127_i32), (5121, 1, 255), (5122, 2, -32767), (5123, 2, 65535)] {
        for normalized in [false, true] {
            let padded = [0, 0, 0, 0, 0, 0, most, 0, most, 0, 0, 0];
            let bytes = padded.iter().flat_map(|number| number.to_le_bytes()[..size].to_vec()).collect();
            let accessor =
                json!({"componentType": code, "type": "VEC3", "count": 3, "normalized": normalized});
            let mut file = gltf_of(&[(accessor, bytes)]);
            let scale = 1.0 / if normalized { most.signum() } else { most } as f32;
            file["nodes"][0]["scale"] = json!([scale, 1.0, scale]);
            file["bufferViews"][0]["byteStride"] = (4 * size).into();
            file["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
            assert_holds(&file, &[TRIANGLE]);
        }
    }
}

#[test]
fn what_does_not_place_triangles_cannot_keep_a_gltf_from_loading() {
    for (key, value) in [
        (
            "meshes",
            json!([{"primitives": [{"attributes": {"POSITION": 0, "_BATCHID": 0, "COLOR_7": 9}, "material": 3}]}]),
        ),
        ("textures", json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}])),
        ("extensionsRequired", json!(["EXT_texture_webp", "KHR_materials_unlit"])),
        ("animations", json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}]}])),
        ("cameras", json!([{"type": "fisheye"}])),
        ("scenes", json!([{"name": "spare"}, {"nodes": [0]}])),
        ("scenes", json!([])),
    ] {
        let mut file = gltf_of(&[floats(&TRIANGLE)]);
        file[key] = value;
        file["buffers"].as_array_mut().unwrap().push(json!({"uri": "lost-animations.bin", "byteLength": 8}));
        assert_holds(&file, &[TRIANGLE]);
    }
}

#[test]
fn instances_are_placed_turned_and_scaled_inside_their_node() {
    let places = floats(&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]]);
    let turns = floats(&[[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]]);
    let scales = floats(&[[1.0; 3], [2.0; 3]]);
    let mut file = gltf_of(&[floats(&TRIANGLE), places, turns, scales]);
    let attributes = json!({"TRANSLATION": 1, "ROTATION": 2, "SCALE": 3, "_ID": 1});
    file["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    file["nodes"][0]["translation"] = json!([0, 5, 0]);
    let first = TRIANGLE.map(|[x, _, z]| [x, 5.0, z]);
    assert_holds(&file, &[first, [[10.0, 5.0, 0.0], [10.0, 5.0, -2.0], [8.0, 5.0, 0.0]]]);
}

#[test]
fn a_sparse_accessor_replaces_some_positions() {
    let which = (json!({"componentType": 5121, "type": "SCALAR", "count": 1}), vec![2]);
    let mut file = gltf_of(&[floats(&TRIANGLE), which, floats(&[[7.0, 0.0, 0.0]])]);
    file["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}});
    assert_holds(&file, &[[TRIANGLE[0], TRIANGLE[1], [7.0, 0.0, 0.0]]]);
}

#[test]
fn objects_groups_and_nodes_name_their_triangles() {
    let named = |parts: &[(&str, std::ops::Range<u32>)]| {
        Vec::from_iter(parts.iter().map(|(name, run)| (name.to_string(), run.clone())))
    };
    let obj = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\ng default\nf 1 2 3\ng North Wall # old\nf 1 2 3 4\n\
               o Crate#12\ng wood\nf 1 2 3\ng nails\nf 1 2 3\no Empty\n";
    assert_eq!(load_text("a.obj", obj).parts, named(&[("North Wall", 1..3), ("Crate#12", 3..5)]));

    let mut file = gltf_of(&[floats(&TRIANGLE)]);
    file["scenes"][0]["nodes"] = json!([0, 3]);
    file["meshes"][0]["name"] = "Cube".into();
    file["nodes"] =
        json!([{"name": "Gate", "children": [1, 2]}, {"mesh": 0}, {"name": "Post", "mesh": 0}, {"mesh": 0}]);
    let parts = load_text("a.gltf", &file.to_string()).parts;
    assert_eq!(parts, named(&[("Gate", 0..1), ("Post", 1..2), ("Cube", 2..3)]));
}
