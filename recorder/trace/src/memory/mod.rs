//! Bounding what is kept of a trace as it is read. Each line and each block has a limit of its own, and a
//! small file can still hold any number of them.
//!
//! Whatever keeps parts of frames implements [`Weigh`], and has a [`Budget`].

mod budget;
mod model;
mod scale;

use std::borrow::Cow;

pub use budget::Budget;
pub(crate) use budget::Intake;
pub use scale::{Scale, Weigh};

/// What [`short_name`] keeps.
pub const NAME_CHARACTERS: usize = 500;

/// At most this many characters of a text, and then `…` if it had more.
pub fn shortened(text: &str, characters: usize) -> Cow<'_, str> {
    match (text.len() > characters).then(|| text.char_indices().nth(characters)).flatten() {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A name as a report has it. One name may stand in thousands of its items.
pub fn short_name(name: &str) -> Cow<'_, str> {
    shortened(name, NAME_CHARACTERS)
}
