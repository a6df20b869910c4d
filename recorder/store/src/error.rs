use std::{
    io,
    path::{Path, PathBuf},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whatever a caller's own code has to say.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a recording could not be opened, imported or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("interrupted; nothing was imported")]
    Cancelled,
    #[error("stopped; the {frames} frames before the fault are in {}: {cause}", folder.display())]
    Stopped { frames: u64, folder: PathBuf, cause: botscope_convert::Error },
    #[error("{0}")]
    Other(Cause),
    #[error(transparent)]
    Convert(#[from] botscope_convert::Error),
    #[error(transparent)]
    Settings(#[from] botscope_diagnose::Error),
    #[error(transparent)]
    Trace(#[from] botscope_trace::Error),
    #[error(transparent)]
    Video(#[from] botscope_video::Error),
}

impl Error {
    pub fn other(cause: impl Into<Cause>) -> Self {
        Self::Other(cause.into())
    }

    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
