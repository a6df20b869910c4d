//! glTF 2.0, as JSON or GLB: the default scene's triangles in world space.

use std::path::Path;

use base64::Engine;
use glam::{Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::{Gltf, Primitive, buffer, mesh::Mode};

use crate::{Mesh, MeshError, invalid, read};

/// Extensions that change how positions are stored. All others concern only looks.
const UNSUPPORTED: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_mesh_quantization"];

pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Mesh, MeshError> {
    let file = open(path, bytes)?;
    let buffers: Vec<_> =
        file.buffers().map(|buffer| load_buffer(path, &file, &buffer)).collect::<Result<_, _>>()?;
    let scene = file.default_scene().or_else(|| file.scenes().next());
    let scene = scene.ok_or_else(|| invalid(path, "it has no scene"))?;

    let mut mesh = Mesh::default();
    let mut seen = vec![false; file.nodes().len()];
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    while let Some((node, parent)) = pending.pop() {
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(invalid(path, format!("node {} is in the scene twice", node.index())));
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            append(&mut mesh, &primitive, transform, &buffers)
                .map_err(|cause| invalid(path, format!("node {}: {cause}", node.index())))?;
        }
        pending.extend(node.children().map(|child| (child, transform)));
    }
    Ok(mesh)
}

fn open(path: &Path, bytes: &[u8]) -> Result<Gltf, MeshError> {
    let explain = |error| match error {
        gltf::Error::Deserialize(json) => {
            MeshError::Line { path: path.into(), line: json.line(), cause: json.to_string() }
        }
        other => invalid(path, other.to_string()),
    };
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(explain)?;
    let mut json = document.into_json();
    if let Some(name) = json.extensions_required.iter().find(|name| UNSUPPORTED.contains(&name.as_str())) {
        return Err(invalid(path, format!("it needs {name}; export it without compression")));
    }
    json.extensions_required.clear();
    // The library's validation indexes with these before checking them.
    let mut attributes =
        json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|p| p.attributes.values());
    if let Some(index) = attributes.find(|index| index.value() >= json.accessors.len()) {
        return Err(invalid(path, format!("a mesh uses accessor {index}, which does not exist")));
    }
    Ok(Gltf { document: gltf::Document::from_json(json).map_err(explain)?, blob })
}

fn load_buffer(path: &Path, file: &Gltf, buffer: &buffer::Buffer) -> Result<Vec<u8>, MeshError> {
    let buffer::Source::Uri(uri) = buffer.source() else {
        return file.blob.clone().ok_or_else(|| invalid(path, "its binary chunk is missing"));
    };
    match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        Some((_, data)) => base64::engine::general_purpose::STANDARD
            .decode(data)
            .map_err(|error| invalid(path, format!("buffer {}: {error}", buffer.index()))),
        None => read(&path.with_file_name(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy())),
    }
}

fn append(
    mesh: &mut Mesh,
    primitive: &Primitive,
    transform: Mat4,
    buffers: &[Vec<u8>],
) -> Result<(), String> {
    let Some(positions) = primitive.get(&gltf::Semantic::Positions) else {
        return Ok(());
    };
    if (positions.data_type(), positions.dimensions()) != (DataType::F32, Dimensions::Vec3) {
        return Err("positions must be three floats each".into());
    }
    let is_index = |accessor: &gltf::Accessor| {
        accessor.dimensions() == Dimensions::Scalar
            && matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32)
    };
    if !primitive.indices().iter().all(is_index) {
        return Err("indices must be unsigned integers".into());
    }
    if positions.count() == 0 || primitive.indices().is_some_and(|indices| indices.count() == 0) {
        return Ok(());
    }

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let first = mesh.vertices.len() as u32;
    for position in reader.read_positions().ok_or("positions lie outside their buffer")? {
        let position = transform.transform_point3(Vec3::from(position));
        if !position.is_finite() {
            return Err("a position is not finite".into());
        }
        mesh.vertices.push(position.into());
    }
    let count = mesh.vertices.len() as u32 - first;
    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or("indices lie outside their buffer")?.into_u32().collect(),
        None => (0..count).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index >= count) {
        return Err(format!("a face uses vertex {index} of {count}"));
    }

    let mirrored = transform.determinant() < 0.0;
    for i in 0..indices.len().saturating_sub(2) {
        let [a, b, c] = match primitive.mode() {
            Mode::Triangles if i % 3 == 0 => [i, i + 1, i + 2],
            Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Mode::TriangleFan => [0, i + 1, i + 2],
            _ => continue,
        };
        let corners = if mirrored { [a, c, b] } else { [a, b, c] };
        mesh.triangles.push(corners.map(|corner| first + indices[corner]));
    }
    Ok(())
}
