//! Looking at a recording that may still be growing.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
};

use botscope_trace::{
    TRACE_FILE,
    block::{self, BlockKind, Scan},
};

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
        Self::at(recording.join(TRACE_FILE), TRACE_FILE.to_owned())
    }

    /// In order of time, with an attached video before the file that says where it lies.
    pub fn videos(recording: &Path) -> Result<Vec<Self>> {
        let folder = recording.join("video");
        let entries = match folder.read_dir() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(unreadable(&folder))?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let name = entry.map_err(unreadable(&folder))?.file_name();
            if let Some(name) = name.to_str().filter(|name| is_video(name)) {
                files.push(Self::at(folder.join(name), name.to_owned())?);
            }
        }
        files.sort_by_key(|file| (file.name == ALIGNMENT_FILE, file.name.clone()));
        Ok(files)
    }

    fn at(path: PathBuf, name: String) -> Result<Self> {
        Ok(Self { bytes: path.metadata().map_err(unreadable(&path))?.len(), name, path })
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

/// The names that the video crate gives its files. That crate needs FFmpeg, and this one must not.
fn is_video(name: &str) -> bool {
    let is_frame = |stem: &str| stem.len() >= 12 && stem.bytes().all(|byte| byte.is_ascii_digit());
    name.strip_suffix(".mp4").is_some_and(is_frame) || ["attached.video", ALIGNMENT_FILE].contains(&name)
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::File { path: path.to_owned(), cause }
}
