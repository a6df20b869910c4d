use std::path::{Path, PathBuf};

/// Why a settings, summary or accepted-hotspots file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    pub(crate) fn in_file(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string().trim_end().to_owned() }
    }
}
