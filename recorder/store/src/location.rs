use std::{
    fmt,
    path::{self, Path, PathBuf},
};

use botscope_trace::TRACE_FILE;
use botscope_video::Video;

use crate::{FileKind, is_recording};

/// What a user names: something on a disk, or on a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// A recording, a trace to import, a video, or a folder of those.
    Path(PathBuf),
    /// A session, or a server.
    Url(String),
}

impl Location {
    pub fn new(text: &str) -> Self {
        if text.starts_with("http://") || text.starts_with("https://") {
            Self::Url(text.to_owned())
        } else {
            Self::Path(text.into())
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Url(_) => None,
        }
    }

    pub fn is_remote(&self) -> bool {
        self.path().is_none()
    }

    /// The same from any working folder, and a recording where its trace file was named.
    pub fn resolved(self) -> Self {
        let Self::Path(path) = self else { return self };
        let mut path = botscope_platform::real_path(&path).or_else(|_| path::absolute(&path)).unwrap_or(path);
        if path.ends_with(TRACE_FILE) {
            path.pop();
        }
        Self::Path(path)
    }

    /// Whether it is a folder or a server to choose from, and not itself a recording. This looks at the disk.
    pub fn is_collection(&self) -> bool {
        match self {
            Self::Path(path) => path.is_dir() && !is_recording(path),
            Self::Url(url) => !url.contains("/sessions/"),
        }
    }

    /// Its file, if that is a video with no trace. This looks at the disk where the name does not tell.
    pub fn bare_video(&self) -> Option<&Path> {
        let file = self.path().filter(|path| !path.is_dir() && !path.ends_with(TRACE_FILE))?;
        let is_video = match FileKind::of(file) {
            Some(kind) => !kind.may_be_a_trace(),
            None => file.is_file() && Video::of_file(file).is_ok(),
        };
        is_video.then_some(file)
    }

    /// The last part of the path or URL, or the start of a session's id.
    pub fn short_name(&self) -> String {
        let whole = self.to_string();
        if let Some((_, id)) = whole.split_once("/sessions/").filter(|_| self.is_remote()) {
            return format!("session-{}", String::from_iter(id.chars().take_while(|c| *c != '/').take(8)));
        }
        whole.rsplit(path::is_separator).find(|part| !part.is_empty()).unwrap_or(&whole).to_owned()
    }
}

/// Lets a command line take one as an argument.
impl From<&str> for Location {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Url(url) => url.fmt(f),
        }
    }
}
