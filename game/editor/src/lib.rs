//! The level editor: from "a bot got stuck here" to a level in which it does not. Internal to Botscope.
//!
//! The `panels` draw and change the `state`, at the heart of which is a level source. Whenever that
//! changes a thread bakes it again, and the scene shows the newest bake.

mod app;
mod panels;
mod state;
mod words;

use std::path::Path;

use botscope_store::Recording;
use botscope_world::{Body, source::SourceFile};

pub use app::Editor;
use state::baked::Baked;

/// The window's size when it first opens.
pub const SIZE: [f32; 2] = [1440.0, 860.0];

/// What the window opens on.
pub struct Launch {
    file: SourceFile,
    baked: Baked,
    /// A recording whose incidents to show.
    pub recording: Option<Recording>,
}

impl Launch {
    /// Reads or begins a level source, and bakes it.
    pub fn open(name: &Path) -> anyhow::Result<Self> {
        let file = SourceFile::open(name)?;
        Ok(Self { baked: Baked::new(file.source(), &Body::default())?, file, recording: None })
    }
}

/// Shows the window until the user closes it. It has to be called on the main thread.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let title = format!("{} – Botscope level editor", launch.file.path().display());
    botscope_ui::run("botscope-editor", &title, SIZE, |creation, surface| {
        Editor::new(creation, surface, launch)
    })
}
