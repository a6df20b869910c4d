//! The viewer: from "a bot got stuck" to the reason and the clip. Internal to Botscope.
//!
//! Each frame of the window takes in what the threads of `load` have found, lets the `panels` draw
//! and change the `state`, and then asks those threads for what the new state needs.

mod app;
mod load;
mod look;
mod panels;
mod state;

pub use app::Viewer;
pub use load::open::{Launch, Other};
pub use state::document::Document;
pub use state::layout::Tab;
pub use state::playback::Direction;

/// Shows the window until the user closes it. It has to be called on the main thread.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    botscope_ui::run("botscope", "Botscope", [1600.0, 900.0], |creation, surface| {
        Viewer::new(creation, surface, launch)
    })
}
