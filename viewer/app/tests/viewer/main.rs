//! The viewer's jobs, done as a user does them: by the labels of widgets and by keys.

#[path = "../../../../recorder/media/clip/tests/clip/dungeon.rs"]
mod dungeon;
#[path = "../../../../recorder/media/video/tests/video/kinds.rs"]
mod kinds;
#[path = "../../../../recorder/media/video/tests/video/marked.rs"]
mod marked;

mod cache;
mod clips;
mod find;
mod incidents;
mod inspector;
mod opening;
mod scene;
mod server;
mod skirmish;
mod sound;
mod timeline;
mod two_runs;
mod video;
mod window;
mod world;
