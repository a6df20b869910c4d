//! The edit list: what a clip is made of, as plain data. Internal to Botscope.
//!
//! The command line, the server and the viewer all fill in an [`EditList`], so they cannot export
//! different clips. Small values have one spelling, which is the same in a flag, a file and a
//! request: `follow:red-1`, `crossfade:0.5`, `1280x720`, `10MB`.

mod camera;
mod check;
mod error;
mod file;
mod game_place;
mod list;
mod lossless_cut;
mod output;
mod overlay;
mod spelled;
mod time;
mod tracks;
mod transition;

pub use camera::Camera;
pub use error::{Error, Result};
pub use file::{holds_only_ranges, read_text};
pub use game_place::GamePlace;
pub use list::{EditList, Music, Part};
pub use output::{ByteSize, Format, Output, Resolution};
pub use overlay::Overlay;
pub use time::{Span, format_time, parse_time};
pub use tracks::Tracks;
pub use transition::Transition;

/// The newest version of the edit list that this build reads, and the one that it writes.
pub const VERSION: u32 = 1;

/// Such a field is left out of a file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
