//! The game's world and Botscope's: what is said of its axes, and the way between the two.

mod axes;
mod conversion;
mod engine;
mod meshes;
mod picture;
mod scale;
mod walls;

pub use axes::{Axes, Origin, parse_unit};
pub(crate) use conversion::Conversion;
pub use engine::Engine;
pub(crate) use meshes::add_meshes;
pub(crate) use picture::Picture;
pub(crate) use scale::{Step, guess_scale};
pub(crate) use walls::{Plan, WALL_HEIGHT, solid};
