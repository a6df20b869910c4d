//! Draws a recorded frame. Internal to Botscope.
//!
//! The game's window, the captured video, the viewer and a clip all call [`Scene::paint`] with an
//! egui painter: a window's own after [`install`], or that of an [`Offscreen`] with no display.
//!
//! ```no_run
//! # use botscope_render::{Camera, History, Offscreen, Scene, View};
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let reader = botscope_trace::Reader::open("match")?;
//! let frame = reader.frame(600)?.ok_or("no such frame")?;
//! let scene = Scene::new(reader.header().clone(), Some(&frame));
//! let view = View::new(Camera::recorded(&frame).unwrap_or(scene.overview()));
//! let mut history = History::default();
//! history.seek(&reader, frame)?;
//! let rgba = Offscreen::new()?.draw([1280, 720], None, |painter| {
//!     scene.paint(painter, painter.clip_rect(), &history, &view);
//! })?;
//! # Ok(()) }
//! ```
//!
//! Solid things go through wgpu. Overlays are projected and drawn by egui, so they are smooth and
//! show through walls, and look the same over a video as over the scene.

mod activities;
pub mod branch;
mod camera;
mod cards;
mod error;
mod flat;
mod follow;
mod fonts;
mod gpu;
mod history;
mod last_seen;
mod level;
mod model;
mod overlay;
pub mod palette;
mod pose;
mod projector;
mod prop;
mod rays;
mod scene;
mod scoreboard;
mod view;
mod words;

pub use activities::{Activities, Activity};
pub use botscope_edit::Overlay;
pub use camera::{Camera, Cutaway, Lens};
pub use cards::{paint_banner, paint_caption, paint_title};
pub use error::Error;
pub use follow::Follow;
pub use fonts::fonts;
pub use gpu::{DEPTH_BITS, Offscreen, Window, install, window_options};
pub use history::History;
pub use overlay::Pen;
pub use projector::Projector;
pub use scene::Scene;
pub use view::{Culprit, Ghost, Hotspot, Link, LinkShape, Mark, Overlays, View};
pub use words::keep_places_whole;
