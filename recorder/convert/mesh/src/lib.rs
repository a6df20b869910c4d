//! Reads OBJ and glTF files as plain vertices and triangles.
//!
//! This crate is internal to Botscope and makes no promise of a stable API.

mod error;
mod gltf;
mod mesh;
mod obj;

use std::path::Path;

pub use error::MeshError;
use error::{invalid, read};
pub use mesh::Mesh;

impl Mesh {
    /// Reads an `.obj`, `.gltf` or `.glb` file that holds at least one face.
    pub fn load(path: &Path) -> Result<Self, MeshError> {
        let mesh = match extension(path).as_str() {
            "obj" => obj::parse(path, &read(path)?)?.triangulate(),
            "gltf" | "glb" => gltf::parse(path, &read(path)?)?,
            _ => return Err(invalid(path, "a mesh must be an .obj, .gltf or .glb file")),
        };
        if mesh.triangles.is_empty() {
            return Err(invalid(path, "it has no faces"));
        }
        Ok(mesh)
    }
}

/// Reads each face whole, as a navmesh needs. glTF has only triangles.
pub fn load_polygons(path: &Path) -> Result<Vec<Vec<[f32; 3]>>, MeshError> {
    if extension(path) == "obj" {
        Ok(obj::parse(path, &read(path)?)?.polygons())
    } else {
        Ok(Mesh::load(path)?.corners().map(Vec::from).collect())
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
