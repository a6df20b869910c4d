use std::collections::VecDeque;

use csv::{Reader, ReaderBuilder, StringRecord};

/// Splits one record at a time, so that the caller keeps count of lines and can look at one twice.
pub(super) struct Splitter {
    pub delimiter: u8,
    reader: Reader<VecDeque<u8>>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(VecDeque::new());
        Self { delimiter, reader }
    }

    /// The cells of a line, or `None` if it ends inside quotes.
    pub fn split(&mut self, line: &str) -> Option<StringRecord> {
        let mut record = StringRecord::new();
        if line.is_empty() {
            return Some(record);
        }
        let is_spaced = self.delimiter == b' ';
        let spaced = is_spaced.then(|| with_single_spaces(line));
        let line = spaced.as_deref().unwrap_or(line);
        // A second record follows the line, and comes back on its own only if the line's quotes are closed.
        self.reader.get_mut().extend(line.bytes().chain(*b"\n.\n"));
        let mut follower = StringRecord::new();
        let is_closed = self.reader.read_record(&mut record).is_ok()
            && self.reader.read_record(&mut follower).is_ok_and(|read| read);
        if !is_closed {
            *self = Self::new(self.delimiter);
        }
        is_closed.then_some(record)
    }
}

/// Any run of white space is one delimiter, and a unit in brackets stays with its name.
fn with_single_spaces(line: &str) -> String {
    let words: Vec<_> = line.split_ascii_whitespace().collect();
    words.join(" ").replace(" (", "(").replace(" [", "[")
}
