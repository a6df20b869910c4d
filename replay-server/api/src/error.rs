use std::{io, path::PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Address(String),
    #[error("cannot reach {server}: {cause}")]
    Unreachable { server: String, cause: String },
    #[error("{server} says: {detail}")]
    Refused { server: String, status: u16, detail: String },
    #[error("{server} does not answer like a Botscope server: {cause}")]
    Strange { server: String, cause: String },
    #[error("cannot read {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Store(#[from] botscope_store::Error),
    #[error(transparent)]
    Trace(#[from] botscope_trace::Error),
}

impl Error {
    /// The HTTP status, if the server answered.
    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused { status, .. } => Some(*status),
            _ => None,
        }
    }

    /// Whether someone has deleted the session that was being uploaded.
    pub fn is_deletion(&self) -> bool {
        self.status() == Some(410)
    }

    /// Whether what was sent is past one of the server's limits, as it will be the next time too.
    pub fn is_too_large(&self) -> bool {
        self.status() == Some(413)
    }

    /// Whether the same request may succeed later.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable { .. } | Self::Refused { status: 408 | 429 | 500.., .. })
    }
}

impl From<Error> for botscope_store::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
