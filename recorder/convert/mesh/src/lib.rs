//! Reads OBJ and glTF files as plain vertices and triangles.
//!
//! This crate is internal to Botscope and makes no promise of a stable API.

mod gltf;
mod obj;

use std::path::{Path, PathBuf};

/// Triangles in the file's own units and axes, with every node's transform applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Finite positions.
    pub vertices: Vec<[f32; 3]>,
    /// Indices into `vertices`, anticlockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

/// Why a file gave no mesh.
#[derive(Debug, thiserror::Error)]
pub enum MeshError {
    #[error("cannot read {}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    #[error("{} line {line}: {cause}", path.display())]
    Line { path: PathBuf, line: usize, cause: String },
    #[error("{}: {cause}", path.display())]
    Invalid { path: PathBuf, cause: String },
}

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

    /// The three corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [[f32; 3]; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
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

fn read(path: &Path) -> Result<Vec<u8>, MeshError> {
    std::fs::read(path).map_err(|source| MeshError::Read { path: path.into(), source })
}

fn invalid(path: &Path, cause: impl Into<String>) -> MeshError {
    MeshError::Invalid { path: path.into(), cause: cause.into() }
}
