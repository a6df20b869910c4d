//! How long the edit list plays for: with its titles, and less what cuts and cross-fades take.

use std::sync::Arc;

use botscope_clip::Clip;
use botscope_ui::Worker;
use egui::Context;

use crate::load::export::ExportRequest;

pub struct RunningTime {
    /// Of the list that was last planned, or why that makes no clip.
    pub seconds: Result<f64, String>,
    worker: Worker<Arc<ExportRequest>, Result<f64, String>>,
}

impl RunningTime {
    pub fn new(window: &Context) -> Self {
        let worker = Worker::new(window, |request: &Arc<ExportRequest>| {
            // A list with no parts would stand for all of its source.
            if request.list.parts.is_empty() {
                return Ok(0.0);
            }
            Clip::plan(&request.list, &**request)
                .map(|clip| clip.seconds())
                .map_err(|error| error.to_string())
        });
        Self { seconds: Ok(0.0), worker }
    }

    pub fn receive(&mut self) {
        if let Some(seconds) = self.worker.take() {
            self.seconds = seconds;
        }
    }

    pub fn request(&mut self, request: ExportRequest) {
        self.worker.ask(Arc::new(request));
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
