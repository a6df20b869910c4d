//! Everything that touches wgpu.

mod device;
mod draw;
mod floor_picture;
mod level;
mod offscreen;
mod pipelines;
mod target;

pub use device::{install, window_options};
pub(crate) use draw::paint;
pub use offscreen::Offscreen;
pub use target::{DEPTH_BITS, Window};
