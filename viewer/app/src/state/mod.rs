//! What the viewer knows and what the user has chosen. Nothing here draws.

pub mod activities;
pub mod browser;
pub mod command;
pub mod document;
pub mod edits;
mod errand;
pub mod exports;
pub mod film;
mod filmstrip;
pub mod keys;
pub mod layout;
pub mod lineup;
pub mod messages;
pub mod opening;
pub mod playback;
pub mod preview;
mod reading;
pub mod recording;
pub mod search;
pub mod survey;
pub mod zoom;
