//! What `REC` on the command line names.

use std::{convert::Infallible, fmt, path::PathBuf, str::FromStr};

use botscope_api::Remote;
use botscope_trace::Reader;

/// A recording's folder, or a session's URL.
#[derive(Clone, Debug)]
pub enum Source {
    Folder(PathBuf),
    Session(String),
}

impl Source {
    pub fn parse(text: &str) -> Self {
        if text.starts_with("http://") || text.starts_with("https://") {
            Self::Session(text.to_owned())
        } else {
            Self::Folder(text.into())
        }
    }

    /// Opens the trace, and warns of what it has lost.
    pub fn reader(&self) -> anyhow::Result<Reader> {
        let reader = match self {
            Self::Folder(folder) => Reader::open(folder)?,
            Self::Session(url) => Remote::at(url)?.reader()?,
        };
        if reader.level_lost() {
            eprintln!("warning: the header of {self} is damaged, so its geometry and navmesh are lost");
        }
        for gap in reader.gaps() {
            eprintln!("warning: {self} lacks frames {} to {} ({})", gap.from, gap.to, gap.reason);
        }
        Ok(reader)
    }
}

impl FromStr for Source {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::parse(text))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.display().fmt(f),
            Self::Session(url) => url.fmt(f),
        }
    }
}
