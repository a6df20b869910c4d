//! Where something to view is: on a disk or on a server.

use std::fmt;
use std::path::{self, Path, PathBuf};

use botscope_api::Remote;
use botscope_clip::Source;
use botscope_trace::TRACE_FILE;
use botscope_video::Video;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A recording, a video, or a folder to browse.
    Path(PathBuf),
    /// A session, or a server to browse.
    Url(String),
}

impl Place {
    /// File managers and terminals put quotes around a path that is copied.
    pub fn parse(text: &str) -> Self {
        let text = text.trim().trim_matches('"');
        match text.starts_with("http://") || text.starts_with("https://") {
            true => Self::Url(text.to_owned()),
            false => Self::Path(text.into()),
        }
    }

    /// The same from any working folder, and a recording where its trace file was named.
    pub(crate) fn resolved(self) -> Self {
        let Self::Path(path) = self else { return self };
        let mut path = path.canonicalize().or_else(|_| path::absolute(&path)).unwrap_or(path);
        if path.ends_with(TRACE_FILE) {
            path.pop();
        }
        Self::Path(path)
    }

    /// Whether it holds recordings, and is not one. This looks at the disk.
    pub(crate) fn is_for_browsing(&self) -> bool {
        match self {
            Self::Path(path) => path.is_dir() && !path.join(TRACE_FILE).exists(),
            Self::Url(url) => !url.contains("/sessions/"),
        }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Url(_) => None,
        }
    }

    /// The last part of the path or URL, or the start of a session's id.
    pub(crate) fn short_name(&self) -> String {
        let whole = self.to_string();
        if let Some((_, id)) = whole.split_once("/sessions/").filter(|_| self.folder().is_none()) {
            return format!("session-{}", String::from_iter(id.chars().take_while(|c| *c != '/').take(8)));
        }
        whole.rsplit(path::is_separator).find(|part| !part.is_empty()).unwrap_or(&whole).to_owned()
    }

    pub(crate) fn session(&self) -> anyhow::Result<Option<Remote>> {
        match self {
            Self::Path(_) => Ok(None),
            Self::Url(url) => Ok(Some(Remote::at(url)?)),
        }
    }

    /// Without a session's video, which its server may take a while to prepare.
    pub(crate) fn open(&self) -> anyhow::Result<Source> {
        match self {
            Self::Path(path) => Ok(Source::on_disk(path)?),
            Self::Url(url) => Ok(Source::recording(Remote::at(url)?.reader()?, None)),
        }
    }

    /// A recording's video as it is now.
    pub(crate) fn video(&self) -> anyhow::Result<Option<Video>> {
        match self {
            Self::Path(path) => Ok(Video::of_recording(path)?),
            Self::Url(url) => {
                let session = Remote::at(url)?;
                let video = session.video()?.map(|video| Video::of_url(&video.url, session.client().token()));
                Ok(video.transpose()?)
            }
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Url(url) => url.fmt(f),
        }
    }
}
