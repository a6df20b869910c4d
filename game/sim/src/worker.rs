//! Runs a job between steps, on a thread of its own or on the caller's, with the same result.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// To a thread and back.
type RoundTrip<T> = (SyncSender<T>, Receiver<T>);

/// One tick's worth of work on state that nothing else touches meanwhile.
pub(crate) trait Job: Send + 'static {
    fn run(&mut self);
}

pub(crate) struct Worker<J> {
    /// `None` while the thread has it.
    job: Option<Box<J>>,
    /// The thread ends when this is dropped.
    thread: Option<RoundTrip<Box<J>>>,
}

impl<J: Job> Worker<J> {
    pub fn new(job: J) -> Self {
        Self { job: Some(Box::new(job)), thread: None }
    }

    /// Moves all later runs to a new thread.
    pub fn spawn(&mut self, name: &str) -> io::Result<()> {
        let ((give, given), (finish, finished)) = (sync_channel::<Box<J>>(1), sync_channel(1));
        std::thread::Builder::new().name(name.into()).spawn(move || {
            for mut job in given {
                job.run();
                if finish.send(job).is_err() {
                    break;
                }
            }
        })?;
        self.thread = Some((give, finished));
        Ok(())
    }

    /// Runs the job once: now, or while the caller gets on with other things.
    pub fn start(&mut self) {
        let Some(mut job) = self.job.take() else { unreachable!("a job is waited for between runs") };
        match &self.thread {
            Some((give, _)) => give.send(job).expect("the worker's thread has panicked"),
            None => {
                job.run();
                self.job = Some(job);
            }
        }
    }

    /// The job, once any run has finished.
    pub fn wait(&mut self) -> &mut J {
        self.job.get_or_insert_with(|| {
            let finished = self.thread.as_ref().and_then(|(_, finished)| finished.recv().ok());
            finished.expect("the worker's thread has panicked")
        })
    }
}
