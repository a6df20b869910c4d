//! Looking at a recording that may still be growing.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use botscope_trace::{
    TRACE_FILE,
    block::{self, BlockKind, Scan},
};
use botscope_video::VideoFile;

use crate::{ALIGNMENT_FILE, Error, Result};

/// The end block lies within this many bytes of the end of a finished trace.
const END_BLOCK_BYTES: u64 = 256;
const WINDOW_BYTES: u64 = 256 << 10;

/// A file of the recording, as long as it was when it was looked at.
pub(super) struct LocalFile {
    pub name: String,
    pub bytes: u64,
    path: PathBuf,
}

impl LocalFile {
    pub fn trace(recording: &Path) -> Result<Self> {
        let path = recording.join(TRACE_FILE);
        Ok(Self {
            name: TRACE_FILE.to_owned(),
            bytes: path.metadata().map_err(unreadable(&path))?.len(),
            path,
        })
    }

    /// In order of time, with an attached video before the file that says where it lies.
    pub fn videos(recording: &Path) -> Result<Vec<Self>> {
        let found = botscope_video::video_files(recording).map_err(botscope_store::Error::from)?;
        let mut files = Vec::from_iter(found.into_iter().map(|VideoFile { name, path, bytes }| Self {
            name,
            bytes,
            path,
        }));
        files.sort_by_key(|file| (file.name == ALIGNMENT_FILE, file.name.clone()));
        Ok(files)
    }

    pub fn read(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(range.start))?;
            file.read_exact(&mut bytes)
        });
        read.map(|()| bytes).map_err(unreadable(&self.path))
    }

    /// Where the first sound block of a trace ends: its header, or the spare one after damage.
    pub fn header_end(&self) -> Result<u64> {
        let (mut offset, mut wanted) = (0, WINDOW_BYTES);
        while offset < self.bytes {
            let window = self.read(offset..self.bytes.min(offset + wanted))?;
            match block::scan(&window, offset) {
                Scan::Block(info) => return Ok(info.end()),
                Scan::Needs(bytes) if offset + bytes as u64 <= self.bytes => wanted = bytes as u64,
                Scan::Damaged(bytes) => (offset, wanted) = (offset + bytes as u64, WINDOW_BYTES),
                _ => offset += 1,
            }
        }
        Ok(self.bytes)
    }

    /// Where the end block of a trace starts, if the recording is finished.
    pub fn end_block(&self) -> Result<Option<u64>> {
        let start = self.bytes.saturating_sub(END_BLOCK_BYTES);
        let tail = self.read(start..self.bytes)?;
        Ok((0..tail.len()).find_map(|at| match block::scan(&tail[at..], start + at as u64) {
            Scan::Block(info) if info.kind == BlockKind::End => Some(info.offset),
            _ => None,
        }))
    }
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::File { path: path.to_owned(), cause }
}
