//! Tests of a running server, through HTTP.

#[path = "../../../../recorder/media/clip/tests/clip/dungeon.rs"]
mod dungeon;
#[path = "../../../../recorder/media/video/tests/video/marked.rs"]
mod marked;

mod access;
mod asking;
mod browser;
mod builds;
mod clips;
mod contract;
mod diagnosing;
mod events;
mod finding;
mod firefox;
mod hotspots;
mod keeping;
mod limits;
mod live;
mod nginx;
mod pages;
mod play;
mod proxied;
mod replaying;
mod signing_in;
mod site;
mod uploading;
mod world;
