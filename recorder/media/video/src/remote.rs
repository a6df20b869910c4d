//! A file on a server, read by the caller's own client. FFmpeg's would send a token to any proxy.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// A seek fetches the least. Each further fetch doubles, so that playing takes few requests.
const FETCHED_BYTES: Range<u64> = 128 << 10..4 << 20;

pub trait RemoteFile: Send + Sync {
    fn name(&self) -> &str;

    fn length(&self) -> u64;

    /// The range is inside the file, and not empty.
    fn fetch(&self, range: Range<u64>) -> io::Result<Vec<u8>>;
}

#[derive(Clone)]
pub(crate) struct Remote {
    file: Arc<dyn RemoteFile>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Remote {
    pub fn new(file: impl RemoteFile + 'static) -> Self {
        Self { file: Arc::new(file), failure: Arc::default() }
    }

    pub fn name(&self) -> &str {
        self.file.name()
    }

    pub fn reader(&self) -> impl Read + Seek + Send + 'static {
        Reader { remote: self.clone(), position: 0, start: 0, fetched: Vec::new() }
    }

    /// Why the last fetch failed, if one has.
    pub fn take_failure(&self) -> Option<String> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn fetch(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        self.file.fetch(range).inspect_err(|error| {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error.to_string());
        })
    }
}

impl PartialEq for Remote {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

struct Reader {
    remote: Remote,
    position: u64,
    /// Where `fetched` lies in the file.
    start: u64,
    fetched: Vec<u8>,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (length, held) = (self.remote.file.length(), self.start..self.start + self.fetched.len() as u64);
        if self.position >= length {
            return Ok(0);
        }
        if !held.contains(&self.position) {
            let wanted = if self.position == held.end { 2 * self.fetched.len() as u64 } else { 0 };
            let end = self.position + wanted.clamp(FETCHED_BYTES.start, FETCHED_BYTES.end);
            (self.fetched, self.start) = (self.remote.fetch(self.position..end.min(length))?, self.position);
        }
        let count = (&self.fetched[(self.position - self.start) as usize..]).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.remote.file.length().checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
