use std::path::{Path, PathBuf};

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

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, MeshError> {
    std::fs::read(path).map_err(|source| MeshError::Read { path: path.into(), source })
}

pub(crate) fn invalid(path: &Path, cause: impl Into<String>) -> MeshError {
    MeshError::Invalid { path: path.into(), cause: cause.into() }
}
