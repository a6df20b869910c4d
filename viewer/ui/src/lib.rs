//! What the viewer, the game and the level editor share: their look, their camera and their way of
//! opening a window. Internal to Botscope.

mod director;
mod gestures;
pub mod theme;
pub mod widgets;
mod worker;

use anyhow::anyhow;
use botscope_render::{DEPTH_BITS, Window};
use eframe::{App, CreationContext, NativeOptions};
use egui::ViewportBuilder;

pub use director::{Director, Mode};
pub use gestures::{key_axis, steer};
pub use worker::{RETRY, Reporter, Task, Worker};

/// Shows a window until the user closes it. It has to be called on the main thread.
///
/// The window's size and the app's own state are remembered under `id`.
pub fn run<A: App>(
    id: &str,
    title: &str,
    size: [f32; 2],
    create: impl FnOnce(&CreationContext, Window) -> A,
) -> anyhow::Result<()> {
    let viewport = ViewportBuilder::default().with_title(title).with_app_id(id);
    let (samples, wgpu_options) = botscope_render::window_options();
    let options = NativeOptions {
        viewport: viewport.with_inner_size(size).with_min_inner_size([960.0, 600.0]),
        depth_buffer: DEPTH_BITS,
        multisampling: samples as u16,
        dithering: false,
        wgpu_options,
        ..Default::default()
    };
    let surface = Window::WithDepth { samples };
    eframe::run_native(id, options, Box::new(|creation| Ok(Box::new(create(creation, surface))))).map_err(
        |error| {
            // winit puts a line of its own source before the cause.
            let error = error.to_string();
            let cause = error.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
            let cause = cause.map_or(&*error, |(_, cause)| cause);
            anyhow!("cannot open a window ({cause}). `botscope record`, `why` and `clip` need no display")
        },
    )
}

/// Sets the theme and lets scenes be painted. An app calls it when it is created.
pub fn install(creation: &CreationContext, surface: Window) {
    theme::install(&creation.egui_ctx);
    if let Some(state) = &creation.wgpu_render_state {
        botscope_render::install(state, surface);
    }
}
