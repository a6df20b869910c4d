//! The clip as it would be exported, with a cursor of its own.

use std::sync::Arc;

use botscope_clip::Error;
use botscope_ui::Worker;
use egui::{ColorImage, Context, TextureHandle};

use super::playback::{Direction, Playback};
use super::video::upload;
use crate::load::export::ExportRequest;
use crate::load::preview::Previewer;

type Answer = Result<(Arc<ColorImage>, f64), Error>;

pub struct Preview {
    pub playback: Playback,
    pub picture: Option<TextureHandle>,
    /// Why the edit list makes no clip.
    pub problem: Option<String>,
    worker: Worker<(Arc<ExportRequest>, f64), Answer>,
}

impl Preview {
    pub fn new(window: &Context) -> Self {
        let mut previewer = Previewer::default();
        let worker = Worker::new(window, move |(request, seconds)| previewer.show(request, *seconds));
        Self { playback: Playback::new(0.0), picture: None, problem: None, worker }
    }

    pub fn update(&mut self, window: &Context, request: ExportRequest, elapsed: f64) {
        self.playback.advance(elapsed);
        match self.worker.take() {
            Some(Ok((image, length))) => {
                let is_first = self.picture.is_none();
                upload(&mut self.picture, window, image);
                (self.playback.end, self.problem) = (length, None);
                if is_first {
                    self.playback.play(Direction::Forwards);
                }
            }
            Some(Err(error)) => (self.problem, self.playback.playing) = (Some(error.to_string()), None),
            None => {}
        }
        self.worker.ask((Arc::new(request), self.playback.cursor));
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
