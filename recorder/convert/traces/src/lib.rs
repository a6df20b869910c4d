//! Trace lines and CSV in; those and Parquet out. Internal to Botscope.
//!
//! An [`Import`] reads a file as people really save it and yields whole frames, in Botscope's axes.
//! [`export`] writes frames out. Both stream, except that a CSV file is sorted first.

mod axes;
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

pub use axes::Axes;
pub use error::Error;
pub use export::{Format, export};
pub use import::Import;
pub use options::Options;
