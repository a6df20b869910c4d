use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{
    Error, TRACE_FILE,
    block::{self, BlockInfo, Scan},
};

/// Where a [`Reader`](crate::Reader) gets the bytes of a trace file: a disk, or a server.
pub trait BlockSource: Send + Sync {
    /// What messages call it: a path or a URL.
    fn name(&self) -> String;

    /// The sound blocks that start at or after `offset`, in order. Bytes between them are damage.
    fn blocks(&self, offset: u64) -> Result<Vec<BlockInfo>, Error>;

    /// The bytes in a range that is made of whole blocks, with no damage between them.
    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, Error>;
}

/// How much of the file is looked at in one go while its blocks are listed.
const WINDOW_BYTES: usize = 256 << 10;

pub(crate) struct FileSource {
    path: PathBuf,
    file: Mutex<File>,
}

impl FileSource {
    /// Opens a recording's folder, or the trace file itself.
    pub fn open(recording: &Path) -> Result<Self, Error> {
        let path = if recording.is_file() { recording.to_owned() } else { recording.join(TRACE_FILE) };
        match File::open(&path) {
            Ok(file) => Ok(Self { path, file: Mutex::new(file) }),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && recording.exists() => {
                Err(Error::NotFound(recording.to_owned()))
            }
            Err(cause) => Err(Error::Read { name: recording.display().to_string(), cause }),
        }
    }

    fn at(&self, offset: u64) -> io::Result<MutexGuard<'_, File>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        Ok(file)
    }

    /// Replaces `bytes` with up to `count` bytes of the file.
    fn fill(&self, bytes: &mut Vec<u8>, offset: u64, count: u64) -> Result<(), Error> {
        bytes.clear();
        let read = self.at(offset).and_then(|file| (&*file).take(count).read_to_end(bytes));
        read.map(drop).map_err(|cause| Error::Read { name: self.name(), cause })
    }
}

impl BlockSource for FileSource {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn blocks(&self, mut offset: u64) -> Result<Vec<BlockInfo>, Error> {
        let (mut blocks, mut window) = (Vec::new(), Vec::with_capacity(WINDOW_BYTES));
        let mut wanted = WINDOW_BYTES;
        loop {
            self.fill(&mut window, offset, wanted as u64)?;
            let (mut rest, at_end) = (&window[..], window.len() < wanted);
            wanted = loop {
                let length = match block::scan(rest, offset) {
                    Scan::Block(info) => {
                        blocks.push(info);
                        info.bytes as usize
                    }
                    Scan::Damaged(length) => length,
                    Scan::Newer(version) => return Err(Error::NewerVersion(version)),
                    Scan::Needs(length) if !at_end => break length.max(WINDOW_BYTES),
                    Scan::Needs(_) if rest.is_empty() => return Ok(blocks),
                    // Usually a block that is still being written, which a later call finds whole.
                    // If it lost bytes instead, sound blocks may start before its stated end.
                    Scan::Needs(_) => 1,
                };
                rest = &rest[length..];
                offset += length as u64;
            };
        }
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, Error> {
        let length = range.end.saturating_sub(range.start);
        let mut bytes = Vec::with_capacity(length.min(1 << 24) as usize);
        self.fill(&mut bytes, range.start, length)?;
        Ok(bytes)
    }
}
