//! What can go wrong in reading, baking and saving a level.

use std::path::{Path, PathBuf};

/// Why there is no level.
#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    #[error("no level or file is named {name:?}; the built-in levels are {known}")]
    Unknown { name: String, known: String },
    #[error("cannot read {}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    #[error("cannot write {}", path.display())]
    Write { path: PathBuf, source: std::io::Error },
    #[error("{} line {line}: {cause}", path.display())]
    Line { path: PathBuf, line: usize, cause: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{}: it is format version {found}, and this Botscope reads up to version {newest}; upgrade Botscope", path.display())]
    Newer { path: PathBuf, found: u32, newest: u32 },
    #[error("cannot bake {level}: {cause}")]
    Bake { level: String, cause: String },
    #[error(transparent)]
    Mesh(#[from] botscope_mesh::MeshError),
}

impl LevelError {
    pub(crate) fn line(path: &Path, line: usize, cause: impl Into<String>) -> Self {
        Self::Line { path: path.into(), line, cause: cause.into() }
    }

    pub(crate) fn file(path: &Path, cause: impl Into<String>) -> Self {
        Self::File { path: path.into(), cause: cause.into() }
    }
}
