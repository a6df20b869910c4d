//! The one door to recordings. Internal to Botscope.
//!
//! ```no_run
//! # use botscope_store::{Location, Recording, offline};
//! # fn main() -> botscope_store::Result<()> {
//! let recording = Recording::open(&Location::new("trace.jsonl.gz"), offline)?;
//! let (header, incidents) = (recording.reader().header(), recording.incidents()?);
//! # Ok(()) }
//! ```
//!
//! - A [`Recording`] is a folder, a file of trace lines or CSV, or a [`Session`] that a server keeps.
//! - An [`Importer`] makes a recording of an [`Input`], whole or while that is written.
//! - [`whole`] writes a file or a folder that appears only once it is finished.

mod diff;
mod error;
mod file_kind;
mod folder;
mod import;
mod location;
mod loss;
mod notes;
mod recording;
mod session;
pub mod settings;

pub use botscope_whole as whole;
pub use diff::diff;
pub use error::{Cause, Error, Result};
pub use file_kind::FileKind;
pub use folder::{NewRecording, is_recording, recordings_in, refuse_recording, trace_lines_in};
pub use import::{AttachedVideo, Following, Imported, Importer, Input, is_locked, wait_for_file};
pub use location::Location;
pub use loss::Loss;
pub use notes::{Note, Notebook, NotesFile};
pub use recording::Recording;
pub use session::{Connect, Session, offline};
