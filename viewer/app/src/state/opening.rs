//! A location that is being opened. Dropping this gives up on it.

use botscope_ui::Task;
use egui::Context;

use crate::load::open::Launch;
use crate::load::open::{self, Found, News};

pub struct Opening {
    pub launch: Launch,
    /// From 0 to 1, once it has turned out to need importing.
    pub imported: Option<f32>,
    task: Task<News>,
}

impl Opening {
    pub fn start(window: &Context, launch: Launch) -> Self {
        let location = launch.location.clone();
        let task =
            Task::start(window, move |reporter| reporter.tell(News::Ended(open::find(location, reporter))));
        Self { launch, imported: None, task }
    }

    /// Stops an import, and waits until it has removed what it wrote.
    pub fn clear_up(&mut self) {
        if self.imported.is_some() {
            self.task.finish();
        }
    }

    pub fn receive(&mut self) -> Option<anyhow::Result<Found>> {
        match self.task.news().pop()? {
            News::Imported(done) => {
                self.imported = Some(done);
                None
            }
            News::Ended(found) => Some(found),
        }
    }
}
