//! The viewer: from "a bot got stuck" to the reason and the clip. Internal to Botscope.
//!
//! Each frame of the window takes in what the threads of `load` have found, lets the `panels` draw
//! and change the `state`, and then asks those threads for what the new state needs.

mod app;
mod load;
mod look;
mod panels;
mod state;

use anyhow::anyhow;
use botscope_render::{DEPTH_BITS, Window};

pub use app::Viewer;
pub use load::place::{Anywhere, Place};
pub use state::director::Mode;
pub use state::document::Document;
pub use state::layout::{Layout, Stage, Tab};
pub use state::playback::Direction;

/// What the window opens on.
#[derive(Clone, Debug)]
pub struct Launch {
    pub place: Place,
    /// An incident's id, or its number counted from 1.
    pub incident: Option<String>,
}

impl Launch {
    pub fn at(place: Place) -> Self {
        Self { place, incident: None }
    }
}

/// Shows the window until the user closes it. It has to be called on the main thread.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let viewport = egui::ViewportBuilder::default().with_title("Botscope").with_app_id("botscope");
    let samples = botscope_render::best_samples();
    let options = eframe::NativeOptions {
        viewport: viewport.with_inner_size([1600.0, 900.0]).with_min_inner_size([960.0, 600.0]),
        depth_buffer: DEPTH_BITS,
        multisampling: samples as u16,
        dithering: false,
        ..Default::default()
    };
    let create =
        |creation: &eframe::CreationContext| Viewer::new(creation, Window::WithDepth { samples }, launch);
    eframe::run_native("botscope", options, Box::new(|creation| Ok(Box::new(create(creation))))).map_err(
        |error| {
            anyhow!("cannot open a window ({error}). With no display, use `botscope why` and `botscope clip`")
        },
    )
}
