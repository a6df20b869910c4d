//! glTF 2.0, as JSON or GLB: the default scene's triangles in world space.

mod data;
mod document;

use std::collections::HashSet;
use std::path::Path;

use glam::{Mat4, Vec3};
use gltf::Glb;

use crate::{Mesh, MeshError, invalid};
use data::Data;
use document::{Document, Node, Primitive, entry, placed};

const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

/// A primitive's `mode`. The others are points and lines.
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// Instances multiply a small file, so there is a limit to what it may come to.
const MOST_VERTICES: usize = 100_000_000;

pub(crate) fn parse(path: &Path, bytes: &[u8]) -> Result<Mesh, MeshError> {
    let glb = bytes.starts_with(b"glTF").then(|| Glb::from_slice(bytes)).transpose();
    let glb = glb.map_err(|error| invalid(path, error.to_string()))?;
    let json = glb.as_ref().map_or(bytes, |glb| &glb.json);
    let document: Document =
        serde_json::from_slice(json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json)).map_err(|error| {
            MeshError::Line { path: path.into(), line: error.line(), cause: error.to_string() }
        })?;
    let mut data = Data::new(path, &document, glb.as_ref().and_then(|glb| glb.bin.as_deref()));
    flatten(&document, &mut data).map_err(|cause| invalid(path, cause))
}

fn flatten(document: &Document, data: &mut Data) -> Result<Mesh, String> {
    if !document.asset.version.starts_with("2.") {
        return Err("it is not glTF 2.0".into());
    }
    if let Some(name) = document.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str()))
    {
        return Err(format!("it needs {name}; export it without compression"));
    }
    let mut mesh = Mesh::default();
    let mut seen = vec![false; document.nodes.len()];
    let mut pending =
        Vec::from_iter(roots(document)?.into_iter().rev().map(|root| (root, Mat4::IDENTITY, None)));
    while let Some((index, parent, parents_name)) = pending.pop() {
        let node = entry(&document.nodes, "node", index)?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(format!("node {index} is in the scene twice"));
        }
        let transform = parent * node.transform();
        let name = node.name.as_deref().filter(|name| !name.is_empty()).or(parents_name);
        if let Some(shape) = node.mesh {
            let (shape, first) = (entry(&document.meshes, "mesh", shape)?, mesh.triangles.len());
            add_node(&mut mesh, node, &shape.primitives, transform, data)
                .map_err(|cause| format!("node {index}: {cause}"))?;
            mesh.name_since(first, name.or(shape.name.as_deref()).unwrap_or_default());
        }
        pending.extend(node.children.iter().rev().map(|&child| (child, transform, name)));
    }
    Ok(mesh)
}

/// The nodes of the default scene, or else of the first that has any, or else all that have no parent.
fn roots(document: &Document) -> Result<Vec<usize>, String> {
    let chosen = document.scene.map(|index| entry(&document.scenes, "scene", index)).transpose()?;
    if let Some(scene) = chosen.into_iter().chain(&document.scenes).find(|scene| !scene.nodes.is_empty()) {
        return Ok(scene.nodes.clone());
    }
    let children: HashSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    Ok((0..document.nodes.len()).filter(|index| !children.contains(index)).collect())
}

fn add_node(
    mesh: &mut Mesh,
    node: &Node,
    primitives: &[Primitive],
    transform: Mat4,
    data: &mut Data,
) -> Result<(), String> {
    let instances = instances(node, data)?;
    for primitive in primitives {
        let piece = read_primitive(primitive, data)?;
        if mesh.vertices.len() + piece.vertices.len().saturating_mul(instances.len()) > MOST_VERTICES {
            return Err(format!(
                "it comes to more than {MOST_VERTICES} vertices; export the collision mesh alone"
            ));
        }
        for instance in &instances {
            append(mesh, &piece, transform * *instance)?;
        }
    }
    Ok(())
}

/// Where a node's mesh stands in the node's own space: once, unless it is instanced.
fn instances(node: &Node, data: &mut Data) -> Result<Vec<Mat4>, String> {
    let Some(instancing) = &node.extensions.instancing else { return Ok(vec![Mat4::IDENTITY]) };
    let attributes = &instancing.attributes;
    let places =
        attributes.translation.map_or(Ok(Vec::new()), |it| data.vectors(it, "instances' translations"))?;
    let turns = attributes.rotation.map_or(Ok(Vec::new()), |it| data.vectors(it, "instances' rotations"))?;
    let scales = attributes.scale.map_or(Ok(Vec::new()), |it| data.vectors(it, "instances' scales"))?;
    let counts = [places.len(), turns.len(), scales.len()];
    let count = counts.into_iter().fold(1, usize::max);
    if counts.iter().any(|&each| each != 0 && each != count) {
        return Err("its instances' translations, rotations and scales differ in number".into());
    }
    let instance =
        |i| placed(places.get(i).copied().unwrap_or_default(), turns.get(i).copied(), scales.get(i).copied());
    Ok((0..count).map(instance).collect())
}

fn read_primitive(primitive: &Primitive, data: &mut Data) -> Result<Mesh, String> {
    let mode = primitive.mode.unwrap_or(TRIANGLES);
    let has_faces = matches!(mode, TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN);
    let Some(positions) = primitive.attributes.position.filter(|_| has_faces) else {
        return Ok(Mesh::default());
    };
    let vertices = data.vectors(positions, "positions")?;
    let count = vertices.len() as u32;
    let indices = match primitive.indices {
        Some(accessor) => data.indices(accessor)?,
        None => (0..count).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index >= count) {
        return Err(format!("a face uses vertex {index} of {count}"));
    }
    let mut triangles = Vec::new();
    for i in 0..indices.len().saturating_sub(2) {
        let corners = match mode {
            TRIANGLES if i % 3 == 0 => [i, i + 1, i + 2],
            TRIANGLE_STRIP => [i, i + 1 + i % 2, i + 2 - i % 2],
            TRIANGLE_FAN => [0, i + 1, i + 2],
            _ => continue,
        };
        triangles.push(corners.map(|corner| indices[corner]));
    }
    Ok(Mesh { vertices, triangles, parts: Vec::new() })
}

fn append(mesh: &mut Mesh, piece: &Mesh, transform: Mat4) -> Result<(), String> {
    let first = mesh.vertices.len() as u32;
    for &vertex in &piece.vertices {
        let position = transform.transform_point3(Vec3::from(vertex));
        if !position.is_finite() {
            return Err("a position is not finite".into());
        }
        mesh.vertices.push(position.into());
    }
    let is_mirrored = transform.determinant() < 0.0;
    for &[a, b, c] in &piece.triangles {
        let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
        mesh.triangles.push(corners.map(|corner| first + corner));
    }
    Ok(())
}
