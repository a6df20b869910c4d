//! Clips made from marked videos and small recordings, and read back with `ffmpeg`.

#[path = "../../../video/tests/video/kinds.rs"]
mod kinds;
#[path = "../../../video/tests/video/marked.rs"]
mod marked;

mod cuts;
mod desk;
mod drawn;
mod dungeon;
mod effects;
mod files;
mod outside;
mod reports;
mod shots;
