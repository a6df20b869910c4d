//! What `REC` on the command line names.

use std::{convert::Infallible, fmt, path::PathBuf, str::FromStr};

use botscope_api::Remote;
use botscope_trace::{Error, Reader};

/// A recording's folder, or a session's URL.
#[derive(Clone, Debug)]
pub enum Source {
    Folder(PathBuf),
    Session(String),
}

impl Source {
    /// Opens the trace, and warns of what it has lost.
    pub fn reader(&self) -> anyhow::Result<Reader> {
        let reader = match self {
            Self::Folder(folder) => match Reader::open(folder) {
                Err(error @ Error::NoHeader(_)) if folder.is_file() => {
                    anyhow::bail!("{error}. For trace lines or CSV, run `botscope import` first")
                }
                other => other?,
            },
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
        let is_url = text.starts_with("http://") || text.starts_with("https://");
        Ok(if is_url { Self::Session(text.to_owned()) } else { Self::Folder(text.into()) })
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
