//! Record what game bots saw, chose and did, for Botscope to explain.
//!
//! A game describes its level and bots in a [`Header`], fills a [`Draft`] each tick and hands it
//! to a [`Recorder`], which encodes and writes on threads of its own. A [`Reader`] gives the
//! recording back as whole [`Frame`]s, also while it grows and after a crash.
//!
//! ```
//! use botscope_trace::{BotInfo, Draft, Header, Reader, Recorder};
//!
//! # let temp = tempfile::tempdir()?;
//! # let folder = temp.path().join("match-1");
//! let header = Header::new(60.0).with_game("my-game").with_bot(BotInfo::new(1, "red-1"));
//! let mut recorder = Recorder::create(&folder, header)?;
//! let mut draft = Draft::new();
//! for tick in 0..120 {
//!     draft.begin(tick);
//!     draft.bot(1, [tick as f32 * 0.05, 0.0, 0.0]).want([3.0, 0.0, 0.0]).behaviour("Patrol");
//!     recorder.record(&draft)?;
//! }
//! recorder.finish()?;
//!
//! let frame = Reader::open(&folder)?.frame(100)?.expect("frame 100 was recorded");
//! assert_eq!(frame.bots[0].pos, [5.0, 0.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Lengths are metres, angles radians and times seconds. Space is right-handed with y up.

#![warn(missing_docs)]

mod assembler;
pub mod block;
mod draft;
mod error;
mod index;
pub mod limits;
mod model;
mod reader;
mod recorder;
mod source;
mod summary;
mod trace_file;
mod writer;

pub use assembler::Assembler;
pub use draft::{
    Arg, BotDraft, ContactDraft, DecisionDraft, Draft, EventDraft, PathDraft, PhraseRef, ShapeDraft,
};
pub use error::Error;
pub use index::Extent;
pub use model::*;
pub use reader::{Frames, Reader};
pub use recorder::{Pace, Recorder};
pub use source::BlockSource;
pub use summary::Summary;
pub use writer::Writer;

/// The name of the trace file inside a recording's folder.
pub const TRACE_FILE: &str = "trace.bst";
