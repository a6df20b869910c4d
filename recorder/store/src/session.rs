//! What a server must give for one of its sessions to be opened as a recording.

use std::sync::Arc;

use botscope_diagnose::{Incident, Overview, SettingsFile};
use botscope_trace::Reader;
use botscope_video::Video;

use crate::{Error, Notebook, Result};

/// A recording that a server keeps, reached over HTTP or from within that server.
pub trait Session: Send + Sync {
    fn reader(&self) -> Result<Reader>;

    /// As it is now.
    fn video(&self) -> Result<Option<Video>>;

    fn has_attached_video(&self) -> Result<bool>;

    /// As the server has found them, in order of their start.
    fn incidents(&self) -> Result<Vec<Incident>>;

    fn overview(&self) -> Result<Overview>;

    fn settings(&self) -> Result<Option<SettingsFile>>;

    /// `reader` turns their frames into times. Within the server, its own routes serve instead.
    fn notebook(&self, _reader: &Reader) -> Option<Box<dyn Notebook>> {
        None
    }
}

/// Reaches the session at a URL. This crate speaks no HTTP, so the caller supplies it.
pub type Connect = fn(&str) -> Result<Arc<dyn Session>>;

/// The [`Connect`] of a caller that has no use for servers.
pub fn offline(url: &str) -> Result<Arc<dyn Session>> {
    Err(Error::Invalid(format!("{url} is on a server, and only what is on disk can be opened here")))
}
