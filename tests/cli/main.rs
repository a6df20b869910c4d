//! End-to-end tests of the built binary.

#[path = "../../recorder/video/tests/video/marked.rs"]
mod marked;

mod c_header;
mod clip;
mod export;
mod help;
mod import;
mod level;
mod other_engine;
mod record;
mod run;
mod soak;
mod why;
mod tournament;
