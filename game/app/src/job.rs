//! Work that the window must not wait for.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use egui::Context;

pub struct Job<T> {
    answer: Receiver<Result<T>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    /// Wakes the window when it is done.
    pub fn start(window: &Context, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let ((give, answer), window) = (mpsc::channel(), window.clone());
        let thread = thread::spawn(move || {
            // The window may have lost interest.
            let _ = give.send(work());
            window.request_repaint();
        });
        Self { answer, thread: Some(thread) }
    }

    /// `None` until it is done. Do not ask again after that.
    pub fn answer(&self) -> Option<Result<T>> {
        match self.answer.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => Some(answer.unwrap_or_else(|_| Err(anyhow!("a thread of the game crashed")))),
        }
    }

    pub fn wait(&mut self) {
        // A crash has been reported on standard error.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
