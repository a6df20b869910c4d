//! All that touches a disk, a network or a decoder. It runs on threads of its own, so that the
//! window never waits.

pub mod anywhere;
pub mod diagnosis;
pub mod export;
pub mod file_kind;
pub mod frames;
mod import;
pub mod listing;
pub mod notes;
pub mod open;
pub mod pictures;
pub mod place;
pub mod preview;
pub mod saved;
pub mod series;
mod sessions;
pub mod survey;
pub mod tile;
