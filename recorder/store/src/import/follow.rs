//! Importing from a game that is still running.

use std::{
    path::Path,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use botscope_convert::Import;
use botscope_trace::{Frame, Reader, Writer};

use super::{Importer, input::POLL};
use crate::{Cause, Error, Result, settings};

/// The longest that a frame waits before readers of the recording can see it.
const FLUSH_AFTER: Duration = Duration::from_secs(1);

const QUEUED_FRAMES: usize = 256;

/// The caller's part in [`Importer::follow`].
pub struct Following<'a> {
    /// Ends the recording early, as a complete one.
    pub is_stopped: fn() -> bool,
    /// Is asked when the input ends. If its writer has crashed, the recording is left incomplete.
    pub is_cut_short: &'a dyn Fn() -> bool,
    /// Hears of what is left out or guessed, as it happens.
    pub warn: fn(String),
    /// Is called once the recording exists.
    pub created: &'a mut dyn FnMut() -> Result<(), Cause>,
}

impl Importer {
    /// Writes frames as they come, so that the recording can be read meanwhile. After a fault in the
    /// input, the frames before it stay.
    pub fn follow(self, folder: &Path, following: Following) -> Result<Reader> {
        let Following { is_stopped, is_cut_short, warn, created } = following;
        // A read from a silent pipe blocks, so it has a thread of its own.
        let (sender, frames) = mpsc::sync_channel(QUEUED_FRAMES);
        let reading = thread::spawn(move || send_all(self.frames, &sender, warn, self.on_arrival));

        // Input that is wrong from its first frame leaves no recording.
        let mut create = || -> Result<Writer> {
            let writer = Writer::create(folder, self.header.clone())?;
            settings::keep_in(folder, self.settings.as_ref())?;
            created().map_err(Error::Other)?;
            Ok(writer)
        };
        let mut writer: Option<Writer> = None;
        let mut count = 0;
        let mut unflushed_since = None;
        let has_input_ended = loop {
            match frames.recv_timeout(POLL) {
                Ok(Ok(frame)) => {
                    let open = writer.take().map_or_else(&mut create, Ok)?;
                    writer.insert(open).write(frame)?;
                    count += 1;
                    unflushed_since.get_or_insert_with(Instant::now);
                }
                Ok(Err(cause)) if count == 0 => return Err(cause.into()),
                Ok(Err(cause)) => {
                    return Err(Error::Stopped { frames: count, folder: folder.to_owned(), cause });
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break true,
            }
            let is_due = unflushed_since.take_if(|since| since.elapsed() >= FLUSH_AFTER).is_some();
            if let Some(writer) = writer.as_mut().filter(|_| is_due) {
                writer.flush()?;
            }
            if is_stopped() {
                break false;
            }
        };

        let mut writer = writer.map_or_else(create, Ok)?;
        if is_cut_short() {
            writer.flush()?;
        } else if has_input_ended {
            reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).finish(writer)?;
        } else {
            writer.finish()?;
        }
        if let Some(video) = &self.video {
            video.attach_to(folder)?;
        }
        Ok(Reader::open(folder)?)
    }
}

type NextFrame = Result<Arc<Frame>, botscope_convert::Error>;

fn send_all(
    mut frames: Import<'static>,
    sender: &SyncSender<NextFrame>,
    warn: fn(String),
    mut on_arrival: impl FnMut(&Frame),
) -> Import<'static> {
    loop {
        let frame = frames.next();
        frame.iter().flatten().for_each(|frame| on_arrival(frame));
        frames.take_warnings().into_iter().for_each(warn);
        if frame.is_none_or(|frame| sender.send(frame).is_err()) {
            return frames;
        }
    }
}
