//! Numbered lines of text, however they were compressed, encoded and ended.

use std::collections::{HashSet, VecDeque};
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{Error, limits};

/// The detector takes its hint as a web domain. With this one, a line too short to tell is Windows-1252.
const WESTERN_DOMAIN: &[u8] = b"fr";

type Bytes<'a> = Box<dyn Read + Send + 'a>;

pub(crate) struct Text<'a> {
    name: String,
    input: BufReader<Bytes<'a>>,
    /// The number of the line that was read last.
    pub number: u64,
    /// That line has no end, so the writer may have been cut off in it.
    pub is_unended: bool,
    /// The input ended in the middle of a line or of its gzip stream.
    pub is_torn: bool,
    /// The bytes that have been read since whoever counts them last took this.
    pub new_bytes: usize,
    /// Lines that were looked at ahead of their turn, each with its number and whether it is unended.
    ahead: VecDeque<(String, u64, bool)>,
    after_carriage_return: bool,
    remarks: HashSet<String>,
    pub warnings: Vec<String>,
}

impl<'a> Text<'a> {
    pub fn open(name: &str, input: Bytes<'a>) -> Result<Self, Error> {
        let unreadable = |cause| Error::Read { name: name.to_owned(), cause };
        let (start, mut input) = peek(input).map_err(unreadable)?;
        if start.starts_with(&[0x1f, 0x8b]) {
            input = Box::new(MultiGzDecoder::new(input));
        }
        let (start, input) = peek(input).map_err(unreadable)?;
        match start[..] {
            [b'P', b'K', 3, 4] => return Err(not_text(name, "a zip archive or a workbook; save it as CSV")),
            [b'P', b'A', b'R', b'1'] => return Err(not_text(name, "Parquet; import trace lines or CSV")),
            [0xb5, b'B', b'S', b'T'] => return Err(not_text(name, "a Botscope recording already")),
            _ => {}
        }
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Ok(Self {
            name: name.to_owned(),
            input: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            number: 0,
            is_unended: false,
            is_torn: false,
            new_bytes: 0,
            ahead: VecDeque::new(),
            after_carriage_return: false,
            remarks: HashSet::new(),
            warnings: Vec::new(),
        })
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self, limit: usize) -> Result<Option<String>, Error> {
        while let Some(line) = self.next(limit)? {
            if let Some(filled) = filled(&line) {
                return Ok(Some(if filled.len() == line.len() { line } else { filled.to_owned() }));
            }
        }
        Ok(None)
    }

    /// Shows `wants_more` the lines that follow, but for blank ones, and leaves them to be read.
    pub fn look_ahead(
        &mut self,
        limit: usize,
        mut wants_more: impl FnMut(&str) -> bool,
    ) -> Result<(), Error> {
        let (number, is_unended) = (self.number, self.is_unended);
        let (mut seen, mut bytes) = (VecDeque::new(), 0);
        while let Some(line) = self.next(limit)? {
            bytes += line.len() + size_of::<String>();
            let goes_on = filled(&line).is_none_or(&mut wants_more) && bytes < limits::LOOK_AHEAD_BYTES;
            seen.push_back((line, self.number, self.is_unended));
            if !goes_on {
                break;
            }
        }
        seen.append(&mut self.ahead);
        (self.ahead, self.number, self.is_unended) = (seen, number, is_unended);
        Ok(())
    }

    pub fn next(&mut self, limit: usize) -> Result<Option<String>, Error> {
        if let Some((line, number, is_unended)) = self.ahead.pop_front() {
            (self.number, self.is_unended) = (number, is_unended);
            self.new_bytes += line.len();
            return Ok(Some(line));
        }
        let mut line = Vec::new();
        self.is_unended = loop {
            let buffer = match self.input.fill_buf() {
                Ok(buffer) => buffer,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                    self.is_torn = true;
                    self.warn(format!("its gzip stream is cut short after line {}", self.number));
                    self.input = BufReader::new(Box::new(io::empty()));
                    continue;
                }
                Err(cause) => return Err(Error::Read { name: self.name.clone(), cause }),
            };
            if buffer.is_empty() {
                break true;
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if line.len() > limit {
                return Err(self.error_at(
                    self.number + 1,
                    format!("it is longer than the limit of {} MiB", limit >> 20),
                ));
            }
            if end.is_some() {
                break false;
            }
        };
        if line.is_empty() && self.is_unended {
            return Ok(None);
        }
        self.number += 1;
        self.new_bytes += line.len();
        self.drop_zeros(&mut line);
        Ok(Some(self.decode(&line)))
    }

    /// A crash can leave a file padded with zeros. Any among the text are worth a warning.
    fn drop_zeros(&mut self, line: &mut Vec<u8>) {
        if memchr::memchr(0, line).is_none() {
            return;
        }
        if line.split(|&byte| byte == 0).filter(|run| !run.is_empty()).count() > 1 {
            self.warn_once("has zero bytes in it, which are left out; UTF-16 needs a byte order mark");
        }
        line.retain(|&byte| byte != 0);
    }

    /// Spreadsheets and older Windows programs save in the system's code page.
    fn decode(&mut self, line: &[u8]) -> String {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // It is slow, and learns nothing from the cells and strings that are all ASCII.
        let telling = if line.is_ascii() { &[] } else { line };
        for cell in telling.split_inclusive(|byte| b"\",".contains(byte)).filter(|cell| !cell.is_ascii()) {
            detector.feed(cell, false);
        }
        detector.feed(&[], !self.is_unended);
        let encoding = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);
        if encoding != encoding_rs::UTF_8 {
            self.warn_once(&format!("is not UTF-8, so it and any like it are read as {}", encoding.name()));
        }
        encoding.decode_without_bom_handling(line).0.into_owned()
    }

    /// Says something of the latest line, unless it has been said of an earlier one.
    pub fn warn_once(&mut self, remark: &str) {
        if self.remarks.insert(remark.to_owned()) {
            self.warn(format!("line {} {remark}", self.number));
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(format!("{}: {warning}", self.name));
    }

    pub fn warn_torn(&mut self) {
        self.is_torn = true;
        self.warn(format!("line {} is cut short, and was left out", self.number));
    }

    pub fn error_at(&self, line: u64, cause: impl ToString) -> Error {
        Error::Line { name: self.name.clone(), line, cause: cause.to_string() }
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        self.error_at(self.number, cause)
    }

    pub fn file_error(&self, cause: impl ToString) -> Error {
        Error::File { name: self.name.clone(), cause: cause.to_string() }
    }
}

/// A line without the byte order marks and end-of-file marks that joined files keep, unless it is blank.
fn filled(line: &str) -> Option<&str> {
    let is_padding = |c: char| matches!(c, '\u{feff}' | '\u{1a}');
    (!line.chars().all(|c| c.is_whitespace() || is_padding(c))).then(|| line.trim_matches(is_padding))
}

/// The first four bytes, and the whole input again.
fn peek(mut input: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

fn not_text(name: &str, what: &str) -> Error {
    Error::File { name: name.to_owned(), cause: format!("it is {what}") }
}
