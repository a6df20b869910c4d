//! Recording from a running game: game thread, then encoder thread, then disk thread.
//!
//! The encoder never waits for the disk in real time. It keeps following the held fields and drops
//! whole blocks, so the frames after a stall are as complete as any.

mod disk;
mod encoder;
mod panic_flush;
mod queue;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    path::Path,
    sync::Arc,
    thread::{self, JoinHandle},
};

use queue::{Ending, Queue};

use crate::{
    Draft, Error, FrameNumber, Header, assembler::check_order, block::BlockBuilder, trace_file::TraceFile,
};

/// What a [`Recorder`] does when the disk cannot keep up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Never make the game wait: drop frames, and mark the gap in the trace.
    #[default]
    RealTime,
    /// Never drop a frame: make the game wait. For runs that go as fast as they can.
    Headless,
}

/// How much may be on its way to the disk.
#[derive(Clone, Copy)]
struct Room {
    /// For frames that await the encoder: about half a minute of twelve bots.
    queue_bytes: usize,
    /// For blocks that await the disk: about an hour of twelve bots.
    disk_bytes: usize,
}

const ROOM: Room = Room { queue_bytes: 4 << 20, disk_bytes: 32 << 20 };

/// Records a game's frames without encoding, allocating or doing I/O on the game's thread.
///
/// Frames reach the file within about a second, and at once when any thread panics. For that the
/// first recorder adds a panic hook, which then calls the hook that was there before.
///
/// Dropping a recorder finishes the recording; [`finish`](Self::finish) also reports errors.
pub struct Recorder {
    header: Arc<Header>,
    pace: Pace,
    queue: Arc<Queue>,
    encoder: Option<JoinHandle<()>>,
    latest: Option<(FrameNumber, f64)>,
}

impl Recorder {
    /// Starts recording a real-time game in `folder`, which must not hold a recording.
    pub fn create(folder: impl AsRef<Path>, header: Header) -> Result<Self, Error> {
        Self::create_paced(folder, header, Pace::RealTime)
    }

    /// Starts recording in `folder`, which must not hold a recording.
    pub fn create_paced(folder: impl AsRef<Path>, header: Header, pace: Pace) -> Result<Self, Error> {
        let (builder, start) = BlockBuilder::start(header)?;
        Self::start(builder, TraceFile::create(folder.as_ref(), &start)?, pace, ROOM)
    }

    fn start(builder: BlockBuilder, file: TraceFile, pace: Pace, room: Room) -> Result<Self, Error> {
        let (header, path) = (builder.header().clone(), file.path.clone());
        let queue = Arc::new(Queue::new(room.queue_bytes));
        let encoder = encoder::spawn(builder, file, queue.clone(), pace, room);
        let encoder = Some(encoder.map_err(|cause| Error::Create { path, cause })?);
        panic_flush::watch(&queue);
        Ok(Self { header, pace, queue, encoder, latest: None })
    }

    /// The header as it was stored, with its id and date.
    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// Copies a frame into the queue.
    ///
    /// A frame that is out of order is refused, and recording goes on. Any other error, such as a
    /// full disk, comes from an earlier frame and ends the recording, which stays readable.
    pub fn record(&mut self, draft: &Draft) -> Result<(), Error> {
        let time = draft.time.unwrap_or_else(|| self.header.time_of(draft.frame));
        check_order(self.latest, draft.frame, time)?;
        self.latest = Some((draft.frame, time));
        self.queue.push(draft, self.pace)
    }

    /// Writes what is queued, marks the recording as complete and waits for the disk.
    pub fn finish(mut self) -> Result<(), Error> {
        self.stop(Ending::Complete)
    }

    fn stop(&mut self, ending: Ending) -> Result<(), Error> {
        let Some(encoder) = self.encoder.take() else { return Ok(()) };
        self.queue.end(ending);
        // A panic on the encoder's thread is in the queue as a failure.
        let _ = encoder.join();
        self.queue.outcome()
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.stop(if thread::panicking() { Ending::Crashed } else { Ending::Complete });
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("id", &self.header.id)
            .field("pace", &self.pace)
            .finish_non_exhaustive()
    }
}
