use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    time::Duration,
};

use crate::limits;

const SHORTEST_TOKEN: usize = 16;

#[derive(Clone)]
pub struct Config {
    /// The folder that holds everything. It is created if need be.
    pub data: PathBuf,
    pub listen: SocketAddr,
    /// If there are any of either kind, every request for data needs one.
    pub tokens: Vec<String>,
    pub read_tokens: Vec<String>,
    /// A live session that gets nothing for this long is marked incomplete.
    pub abandoned_after: Duration,
    /// A client that takes no more of an answer for this long is cut off.
    pub unread_for: Duration,
    /// Sessions that were received longer ago are deleted.
    pub keep_for: Option<Duration>,
    /// The sessions that were received first are deleted until traces and video fit in this.
    pub keep_bytes: Option<u64>,
}

impl Config {
    /// On a free port of the loopback address, with no tokens, keeping everything.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            tokens: Vec::new(),
            read_tokens: Vec::new(),
            abandoned_after: Duration::from_secs(30),
            unread_for: limits::SILENCE,
            keep_for: None,
            keep_bytes: None,
        }
    }

    pub(crate) fn has_tokens(&self) -> bool {
        !(self.tokens.is_empty() && self.read_tokens.is_empty())
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if !self.has_tokens() && !self.listen.ip().is_loopback() {
            return Err(Error::NeedsToken(self.listen));
        }
        let is_sound = |it: &String| it.len() >= SHORTEST_TOKEN && it.bytes().all(|b| b.is_ascii_graphic());
        if self.tokens.iter().chain(&self.read_tokens).all(is_sound) { Ok(()) } else { Err(Error::WeakToken) }
    }
}

/// Why a server could not start, or a backup could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "other machines can reach {0}, so it needs a token: make one with `openssl rand -hex 16`, and put it in BOTSCOPE_TOKEN"
    )]
    NeedsToken(SocketAddr),
    #[error(
        "a token is {SHORTEST_TOKEN} or more ASCII characters with no spaces: make one with `openssl rand -hex 16`"
    )]
    WeakToken,
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot use {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("cannot start the server's threads: {0}")]
    Threads(io::Error),
}

impl Error {
    pub(crate) fn folder(path: &Path, cause: impl ToString) -> Self {
        Self::Folder { path: path.to_owned(), cause: cause.to_string() }
    }
}
