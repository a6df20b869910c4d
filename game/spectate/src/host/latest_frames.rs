//! The latest frames, which the game puts down and every spectator's thread picks up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use botscope_trace::{Frame, Header};

use crate::wire::HEARTBEAT;

/// A spectator that falls further behind than this many frames skips to the newest.
const DEPTH: usize = 30;

#[derive(Default)]
pub(super) struct LatestFrames {
    contents: Mutex<Contents>,
    changed: Condvar,
    watchers: AtomicUsize,
}

#[derive(Default)]
struct Contents {
    header: Option<Arc<Header>>,
    frames: VecDeque<Arc<Frame>>,
    is_closed: bool,
}

/// What one spectator has been sent.
#[derive(Default)]
pub(super) struct Sent {
    pub header: Option<Arc<Header>>,
    pub frame: Option<Arc<Frame>>,
}

/// What to send it next.
pub(super) enum Due {
    Match(Arc<Header>),
    Frames(Arc<Header>, Vec<Arc<Frame>>),
    Heartbeat,
    Closed,
}

impl LatestFrames {
    pub fn begin(&self, header: Arc<Header>) {
        self.change(|contents| *contents = Contents { header: Some(header), ..Contents::default() });
    }

    pub fn put(&self, frame: Arc<Frame>) {
        self.change(|contents| {
            if contents.frames.len() == DEPTH {
                contents.frames.pop_front();
            }
            contents.frames.push_back(frame);
        });
    }

    pub fn close(&self) {
        self.change(|contents| contents.is_closed = true);
    }

    pub fn is_closed(&self) -> bool {
        self.lock().is_closed
    }

    pub fn watchers(&self) -> usize {
        self.watchers.load(Ordering::Relaxed)
    }

    pub fn set_watchers(&self, count: usize) {
        self.watchers.store(count, Ordering::Relaxed);
    }

    pub fn wait_for_more(&self, sent: &Sent) -> Due {
        let mut due = None;
        drop(self.changed.wait_timeout_while(self.lock(), HEARTBEAT, |contents| {
            due = contents.after(sent).or(contents.is_closed.then_some(Due::Closed));
            due.is_none()
        }));
        due.unwrap_or(Due::Heartbeat)
    }

    fn change(&self, change: impl FnOnce(&mut Contents)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn after(&self, sent: &Sent) -> Option<Due> {
        let header = self.header.clone()?;
        if sent.header.as_ref().is_none_or(|sent| !Arc::ptr_eq(sent, &header)) {
            return Some(Due::Match(header));
        }
        let newest = self.frames.len().checked_sub(1)?;
        let known =
            sent.frame.as_ref().and_then(|sent| self.frames.iter().rposition(|it| Arc::ptr_eq(it, sent)));
        let first = known.map_or(newest, |known| known + 1);
        (first <= newest).then(|| Due::Frames(header, self.frames.range(first..).cloned().collect()))
    }
}
