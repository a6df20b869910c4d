//! What the game needs of the program around it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use botscope_sim::{Match, Setup};
use botscope_trace::{Draft, Frame, Header};

/// A match to play.
#[derive(Clone, Debug)]
pub struct Choice {
    /// A built-in level's name, or a file.
    pub level: String,
    pub setup: Setup,
}

/// Records matches, and shows them again.
pub trait Recordings: Send + Sync {
    fn record(&self, choice: &Choice, game: &Match) -> Result<Box<dyn OpenRecording>>;

    /// Opens the viewer, without waiting for it to close.
    fn replay(&self, recording: &Path) -> Result<()>;
}

/// One match being recorded.
pub trait OpenRecording {
    fn folder(&self) -> &Path;

    fn header(&self) -> Arc<Header>;

    /// Takes a tick, and the whole frame that it makes. Must not wait for a disk, a picture or a server.
    fn add(&mut self, draft: &Draft, frame: &Arc<Frame>) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}
