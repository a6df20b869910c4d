//! Trace lines and CSV in; those and Parquet out. Internal to Botscope.
//!
//! An [`Import`] reads a file as people really save it and yields whole frames, in Botscope's axes.
//! [`export`] writes frames out. Both stream, except that a CSV file is sorted first.

mod error;
mod export;
mod ids;
mod import;
mod limits;
mod lines;
mod non_finite;
mod options;
mod sheet;
mod text;
mod units;
mod vector_text;
mod wiring;
mod world;

pub use error::Error;
pub use export::{Format, export, export_in_game_coordinates};
pub use import::Import;
pub use options::Options;
pub use world::{Axes, Engine, Origin, parse_unit};
