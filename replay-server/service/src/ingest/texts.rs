//! Making the text of the log's entries, within one limit for a batch. A name is stored once in a trace,
//! and again in each entry.

use std::cell::Cell;

use botscope_trace::{Frame, Header, Phrase, memory::shortened};

use crate::{
    error::{Result, require},
    limits::{BATCH_TEXT_BYTES, ENTRY_CHARACTERS},
};

/// About what a text takes beside its letters.
const TEXT_BYTES: usize = 48;

/// Past the limit every text is empty, and [`check`](Self::check) fails.
#[derive(Default)]
pub struct Texts {
    bytes: Cell<usize>,
}

impl Texts {
    pub fn of(&self, text: &str) -> String {
        self.make(|| shortened(text, ENTRY_CHARACTERS).into_owned())
    }

    pub fn say(&self, phrase: &Phrase, frame: &Frame, header: &Header) -> String {
        self.make(|| phrase.format_at_most(ENTRY_CHARACTERS, |id| frame.name_of(id, header)))
    }

    fn make(&self, text: impl FnOnce() -> String) -> String {
        let text = if self.bytes.get() <= BATCH_TEXT_BYTES { text() } else { String::new() };
        self.bytes.update(|bytes| bytes + TEXT_BYTES + text.capacity());
        text
    }

    pub fn check(&self) -> Result<()> {
        require!(
            self.bytes.get() <= BATCH_TEXT_BYTES,
            PAYLOAD_TOO_LARGE,
            "the events and decisions of a few blocks have more text than the limit of {} MiB",
            BATCH_TEXT_BYTES >> 20
        );
        Ok(())
    }
}
