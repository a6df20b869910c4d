//! Exports under way. They outlive the recording that they were started from.

use std::path::PathBuf;

use botscope_clip::Error;
use botscope_ui::Task;
use egui::Context;

use super::messages::{Message, Messages};
use crate::load::export::{self, ExportRequest, News};

pub struct Export {
    pub name: String,
    /// From 0 to 1.
    pub done: f32,
    task: Task<News>,
}

impl Export {
    pub fn start(window: &Context, request: ExportRequest, out: PathBuf) -> Self {
        let name = out.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            name,
            done: 0.0,
            task: Task::start(window, move |reporter| export::export(&request, &out, reporter)),
        }
    }

    pub fn cancel(&self) {
        self.task.stop();
    }

    /// Returns whether it is still under way.
    pub fn receive(&mut self, messages: &mut Messages) -> bool {
        match self.task.news().pop() {
            None => {}
            Some(News::Progress(done)) => self.done = done,
            Some(News::Ended(outcome)) => {
                match outcome {
                    Ok(exported) => {
                        exported.warnings.into_iter().for_each(|warning| messages.problem(warning));
                        messages.add(Message::Exported(exported.files));
                    }
                    Err(Error::Cancelled) => {}
                    Err(error) => messages.problem(format!("{} was not exported: {error}", self.name)),
                }
                return false;
            }
        }
        true
    }
}

/// Closing the window cancels an export, which then leaves nothing behind.
impl Drop for Export {
    fn drop(&mut self) {
        self.task.finish();
    }
}
