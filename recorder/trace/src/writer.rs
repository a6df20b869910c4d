use std::{fmt, path::Path, sync::Arc};

use crate::{Error, Frame, Header, block::BlockBuilder, trace_file::TraceFile};

/// Writes whole frames to a new recording on the calling thread, for converters and tools.
/// A game uses a [`Recorder`](crate::Recorder).
///
/// Dropped without [`finish`](Self::finish), it keeps its frames and leaves the recording incomplete.
pub struct Writer {
    builder: BlockBuilder,
    file: TraceFile,
}

impl Writer {
    /// Starts a recording in `folder`, which must not hold one.
    pub fn create(folder: impl AsRef<Path>, header: Header) -> Result<Self, Error> {
        let (builder, start) = BlockBuilder::start(header)?;
        Ok(Self { builder, file: TraceFile::create(folder.as_ref(), &start)? })
    }

    /// The header as it was stored, with its id and date.
    pub fn header(&self) -> &Arc<Header> {
        self.builder.header()
    }

    /// Adds a frame. Frames come from one [`Assembler`](crate::Assembler) or one
    /// [`Reader`](crate::Reader), in order.
    pub fn write(&mut self, frame: Arc<Frame>) -> Result<(), Error> {
        self.builder.push(frame)?;
        self.write_sealed()
    }

    /// Makes every frame so far visible to readers. Each call ends a block, which costs space.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.builder.close()?;
        self.write_sealed()
    }

    /// Marks the recording as complete and waits for the disk.
    pub fn finish(mut self) -> Result<(), Error> {
        self.flush()?;
        self.file.append(&self.builder.end_block()?)?;
        self.file.sync()
    }

    fn write_sealed(&mut self) -> Result<(), Error> {
        self.builder.take_sealed().iter().try_for_each(|block| self.file.append(&block.bytes))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Whoever wants the error calls `flush` or `finish`.
        let _ = self.flush();
    }
}

impl fmt::Debug for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("path", &self.file.path).finish_non_exhaustive()
    }
}
