#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod assembler;
#[doc(hidden)]
pub mod block;
mod draft;
mod error;
mod index;
pub mod limits;
#[doc(hidden)]
pub mod memory;
mod model;
mod non_finite;
mod reader;
mod recorder;
mod roster;
mod solid;
mod source;
mod summary;
mod trace_file;
mod writer;

pub use draft::{
    Arg, BotDraft, ContactDraft, DecisionDraft, Draft, EventDraft, PathDraft, PhraseRef, PropDraft,
    ShapeDraft,
};
pub use error::Error;
pub use index::Extent;
pub use model::*;
pub use reader::{Frames, Reader};
pub use recorder::{Pace, Recorder};

// What Botscope's own tools need, and a game does not. Programs that use these keep compiling.
#[doc(hidden)]
pub use crate::{
    assembler::Assembler, non_finite::NonFinite, source::BlockSource, summary::Summary, writer::Writer,
};

/// The name of the trace file inside a recording's folder.
pub const TRACE_FILE: &str = "trace.bst";
