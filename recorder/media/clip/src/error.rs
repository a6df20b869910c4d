//! Why a clip or a recording's video could not be made.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whatever a caller's [`Sources`](crate::Sources) has to say.
pub type SourceError = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    #[error("{0}")]
    Source(SourceError),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    Edit(#[from] botscope_edit::Error),
    #[error(transparent)]
    Store(#[from] botscope_store::Error),
    #[error(transparent)]
    Trace(#[from] botscope_trace::Error),
    #[error(transparent)]
    Render(#[from] botscope_render::Error),
    #[error(transparent)]
    Video(botscope_video::Error),
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

impl From<botscope_video::Error> for Error {
    fn from(error: botscope_video::Error) -> Self {
        match error {
            botscope_video::Error::Cancelled => Self::Cancelled,
            other => Self::Video(other),
        }
    }
}

/// Returns an [`Error::Invalid`].
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::Error::Invalid(format!($($message)+)))
    };
}
pub(crate) use refuse;
