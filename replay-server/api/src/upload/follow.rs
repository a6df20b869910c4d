//! Uploading beside a running game.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use super::Upload;
use crate::Error;

const POLL: Duration = Duration::from_millis(100);
const POLL_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// A thread that keeps a server up with a growing recording. It only reads the recording's files,
/// so nothing that the server does can hold the game up.
pub struct Follower {
    /// Dropping it stops the thread.
    running: Sender<()>,
    thread: JoinHandle<()>,
    rest: Upload,
}

impl Follower {
    /// `tell` hears of each new kind of failure, and `None` when the server is back.
    pub fn start(mut upload: Upload, mut tell: impl FnMut(Option<&Error>) + Send + 'static) -> Self {
        let (running, stopped) = mpsc::channel();
        let rest = upload.clone();
        let thread = thread::spawn(move || {
            let mut trouble = None;
            loop {
                let sent = upload.catch_up();
                let now = sent.as_ref().err().map(Error::status);
                if std::mem::replace(&mut trouble, now) != now {
                    tell(sent.as_ref().err());
                }
                let pause = if sent.is_ok() { POLL } else { POLL_AFTER_FAILURE };
                let is_over = sent.unwrap_or_else(|error| error.is_deletion());
                if is_over || stopped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Self { running, thread, rest }
    }

    /// Whether the recording was finished and all of it is stored, or else the session was deleted.
    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Stops following at once: a request under way can do no harm. [`Upload::finish`] sends the rest.
    pub fn stop(self) -> Upload {
        drop(self.running);
        self.rest
    }
}
