//! What can go wrong, in words that name the file and the cause.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{name}: {cause}")]
    Unreadable { name: String, cause: String },
    #[error("{name} is in video format {found}, and this Botscope reads up to {known}: update it")]
    NewerVersion { name: String, found: u32, known: u32 },
    #[error("{0}")]
    Invalid(String),
    #[error("this FFmpeg has no {0}: install a build that does, such as Debian's")]
    Missing(&'static str),
    #[error("cannot {doing}: {cause}")]
    Ffmpeg { doing: &'static str, cause: ffmpeg_next::Error },
    #[error("cannot capture the screen: {0}")]
    Screen(String),
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    pub(crate) fn doing(doing: &'static str) -> impl FnOnce(ffmpeg_next::Error) -> Self {
        move |cause| Self::Ffmpeg { doing, cause }
    }
}

/// Whether a codec or filter gave something. It gives nothing when it wants input or has ended.
pub(crate) fn received(result: Result<(), ffmpeg_next::Error>, doing: &'static str) -> Result<bool> {
    use ffmpeg_next::{Error as Av, error::EAGAIN};
    match result {
        Ok(()) => Ok(true),
        Err(Av::Eof | Av::Other { errno: EAGAIN }) => Ok(false),
        Err(cause) => Err(Error::Ffmpeg { doing, cause }),
    }
}
