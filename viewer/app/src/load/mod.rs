//! All that touches a disk, a network or a decoder. It runs on threads of its own, so that the
//! window never waits.

mod cache;
pub mod diagnosis;
pub mod export;
pub mod frames;
pub mod listing;
pub mod open;
pub mod pictures;
pub mod player;
pub mod preview;
pub mod saved;
pub mod scan;
pub mod series;
pub mod soundtrack;
mod speakers;
pub mod tile;
