//! From frames to video: a recording's own, and clips cut to an edit list. Internal to Botscope.
//!
//! ```no_run
//! # use botscope_clip::{Anywhere, Clip};
//! # fn main() -> botscope_clip::Result<()> {
//! let list = botscope_edit::EditList::of_incident("match", "1");
//! let mut clip = Clip::plan(&list, &Anywhere(botscope_store::offline))?;
//! let exported = clip.export("bug.mp4".as_ref(), false, &mut |_done| true)?;
//! # Ok(()) }
//! ```
//!
//! An export goes through `plan` (which stretches of which sources), `timeline` (where they lie in
//! a file), `painter` (the pictures that cannot be copied) and `encode`.

mod beside;
mod encode;
mod error;
mod export;
mod filming;
mod framing;
mod heading;
pub mod incidents;
mod interpolate;
mod link;
mod look;
mod painter;
mod part;
mod plan;
mod preview;
mod report;
mod shot;
mod sound;
mod source;
mod stretches;
mod timeline;

pub use error::{Error, Result, SourceError};
pub use export::Exported;
pub use filming::{Filmed, Filming, Load};
pub use plan::Clip;
pub use preview::Preview;
pub use report::literal as markdown_literal;
pub use shot::Shot;
pub use source::{Anywhere, Source, Sources};
