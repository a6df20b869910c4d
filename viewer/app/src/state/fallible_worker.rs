//! A worker whose work can fail.

use std::ops::{Deref, DerefMut};

use botscope_store::Location;
use botscope_ui::Worker;
use egui::Context;

use super::messages::{Messages, Trouble};

/// Its failure is a message for as long as it lasts, and a server is asked again until it answers.
pub struct FallibleWorker<Question, Answer> {
    worker: Worker<Question, anyhow::Result<Answer>>,
    trouble: Trouble,
    is_remote: bool,
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> FallibleWorker<Question, Answer> {
    pub fn new(
        window: &Context,
        location: &Location,
        answer: impl FnMut(&Question) -> anyhow::Result<Answer> + Send + 'static,
    ) -> Self {
        let is_remote = location.is_remote();
        Self { worker: Worker::new(window, answer), trouble: Trouble::default(), is_remote }
    }

    /// `Some(None)` for a failure.
    pub fn receive(&mut self, messages: &mut Messages) -> Option<Option<Answer>> {
        let answer = self.trouble.check(self.worker.take()?, messages);
        if answer.is_none() && self.is_remote {
            self.worker.retry_later();
        }
        Some(answer)
    }
}

impl<Question, Answer> Deref for FallibleWorker<Question, Answer> {
    type Target = Worker<Question, anyhow::Result<Answer>>;

    fn deref(&self) -> &Self::Target {
        &self.worker
    }
}

impl<Question, Answer> DerefMut for FallibleWorker<Question, Answer> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.worker
    }
}
