//! Recording from a running game: game thread, then encoder thread, then disk thread.
//!
//! The encoder never waits for the disk in real time. It keeps following the held fields and drops
//! whole blocks, so the frames after a stall are as complete as any.

mod disk;
mod encoder;
mod pace;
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

pub use pace::Pace;
use pace::{CAPACITY, Capacity};
use queue::{Ending, Queue};

use crate::{
    Draft, Error, FrameNumber, Header, assembler::check_order, block::BlockBuilder, trace_file::TraceFile,
};

/// Records a game's frames without encoding, allocating or doing I/O on the game's thread.
///
/// Frames reach the file within about a second, and at once when any thread panics. For that the
/// first recorder adds a panic hook, which then calls the hook that was there before;
/// [`decline_panic_hook`](Self::decline_panic_hook) prevents that.
///
/// Dropping a recorder finishes the recording; [`finish`](Self::finish) also reports errors.
///
/// ```
/// use botscope_trace::{Draft, Header, Pace, Recorder};
///
/// # let folder = tempfile::tempdir()?;
/// let mut recorder = Recorder::create_paced(&folder, Header::new(60.0), Pace::Headless)?;
/// let mut draft = Draft::new();
/// draft.begin(0).bot(1, [2.0, 0.0, 5.0]);
/// recorder.record(&draft)?;
/// assert!(recorder.record(&draft).is_err(), "frame numbers must rise");
/// recorder.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// Starts recording where `botscope run` asks for it, in the environment variable `BOTSCOPE_OUT`.
    /// When that is unset or empty there is no recorder, and nothing is written.
    pub fn from_env(header: Header, pace: Pace) -> Result<Option<Self>, Error> {
        let folder = std::env::var_os("BOTSCOPE_OUT").filter(|folder| !folder.is_empty());
        folder.map(|folder| Self::create_paced(folder, header, pace)).transpose()
    }

    /// Starts recording in `folder`, which must not hold a recording.
    pub fn create_paced(folder: impl AsRef<Path>, header: Header, pace: Pace) -> Result<Self, Error> {
        let (builder, start) = BlockBuilder::start(header)?;
        Self::start(builder, TraceFile::create(folder.as_ref(), &start)?, pace, CAPACITY)
    }

    /// Keeps recorders from touching the process's panic hook. Call it before creating the first:
    /// a hook that is already in place stays.
    ///
    /// A panic that drops the recorder still loses nothing. Any other, such as one that aborts,
    /// loses about the last second.
    pub fn decline_panic_hook() {
        panic_flush::decline();
    }

    fn start(builder: BlockBuilder, file: TraceFile, pace: Pace, capacity: Capacity) -> Result<Self, Error> {
        let (header, path) = (builder.header().clone(), file.path.clone());
        let queue = Arc::new(Queue::new(capacity.queue_bytes));
        let encoder = encoder::spawn(builder, file, queue.clone(), pace, capacity);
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
