//! End-to-end tests of the built binary.

#[path = "../../recorder/media/video/tests/video/marked.rs"]
mod marked;
#[path = "../../replay-server/service/tests/service/nginx.rs"]
mod nginx;

mod c_header;
mod capture;
mod clip;
mod csharp;
mod deb;
mod demo;
mod diff;
mod display;
mod edit;
mod export;
mod files;
mod find;
mod gate;
mod godot;
mod help;
mod import;
mod install;
mod level;
mod manual;
mod mcp;
mod other_engine;
mod own_game;
mod play;
mod proxies;
mod record;
mod released;
mod run;
mod serve;
mod sessions;
mod settings;
mod soak;
mod speakers;
mod tournament;
mod view;
mod why;
