//! What the viewer knows and what the user has chosen. Nothing here draws.

pub mod browser;
mod changes;
pub mod command;
pub mod document;
pub mod edits;
pub mod exports;
mod fallible_worker;
mod filmstrip;
pub mod finder;
pub mod keys;
pub mod layout;
pub mod messages;
pub mod opening;
pub mod other_run;
pub mod playback;
pub mod preview;
pub mod problems;
mod reading;
pub mod recording;
mod running_time;
pub mod scanned;
pub mod search;
mod sound;
pub mod video;
pub mod video_sync;
mod waveform;
pub mod zoom;
