//! The thread that writes blocks, so that a stalled disk holds up nothing else.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::queue::Queue;
use crate::{Error, trace_file::TraceFile};

/// What a power cut can cost. A crash of the game alone costs nothing that was written.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub(super) struct DiskThread {
    room: usize,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

#[derive(Default)]
struct Backlog {
    blocks: VecDeque<Vec<u8>>,
    /// Of the blocks here and the one being written.
    bytes: usize,
    closed: bool,
}

impl Shared {
    fn wait_while(&self, waiting: impl FnMut(&mut Backlog) -> bool) -> MutexGuard<'_, Backlog> {
        let backlog = self.backlog.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed.wait_while(backlog, waiting).unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.wait_while(|_| false)
    }

    fn change(&self, change: impl FnOnce(&mut Backlog)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }
}

impl DiskThread {
    /// Starts the thread, which reports a failure to `queue`.
    pub fn spawn(mut file: TraceFile, room: usize, queue: Arc<Queue>) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let thread = thread::Builder::new().name("botscope-disk".into()).spawn(move || {
            if let Err(failure) = write_until_closed(&mut file, &theirs) {
                queue.fail(failure);
                theirs.change(|backlog| *backlog = Backlog { closed: true, ..Backlog::default() });
            }
        })?;
        Ok(Self { room, shared, thread: Some(thread) })
    }

    pub fn is_full(&self) -> bool {
        self.shared.lock().bytes >= self.room
    }

    pub fn wait_for_room(&self) {
        drop(self.shared.wait_while(|backlog| backlog.bytes >= self.room));
    }

    pub fn wait_until_written(&self) {
        drop(self.shared.wait_while(|backlog| backlog.bytes > 0));
    }

    /// Queues a block, room or not. After a failure it is discarded.
    pub fn send(&self, block: Vec<u8>) {
        self.shared.change(|backlog| {
            if !backlog.closed {
                backlog.bytes += block.len();
                backlog.blocks.push_back(block);
            }
        });
    }
}

impl Drop for DiskThread {
    fn drop(&mut self) {
        self.shared.change(|backlog| backlog.closed = true);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn write_until_closed(file: &mut TraceFile, shared: &Shared) -> Result<(), Error> {
    let mut synced = Instant::now();
    loop {
        let next =
            shared.wait_while(|backlog| backlog.blocks.is_empty() && !backlog.closed).blocks.pop_front();
        let Some(block) = next else { return file.sync() };
        file.append(&block)?;
        shared.change(|backlog| backlog.bytes -= block.len());
        if synced.elapsed() > SYNC_EVERY {
            file.sync()?;
            synced = Instant::now();
        }
    }
}
