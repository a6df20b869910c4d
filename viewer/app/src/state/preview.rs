//! The clip as it would be exported, with a cursor of its own.

use std::sync::Arc;

use botscope_clip::Error;
use botscope_ui::Worker;
use botscope_video::Cue;
use egui::{Context, TextureHandle};

use super::playback::{Direction, Playback};
use super::video::upload;
use crate::load::export::ExportRequest;
use crate::load::preview::{Previewed, Previewer};

pub struct Preview {
    pub playback: Playback,
    pub picture: Option<TextureHandle>,
    pub cues: Arc<[Cue]>,
    /// Why the edit list makes no clip.
    pub problem: Option<String>,
    worker: Worker<(Arc<ExportRequest>, f64), Result<Previewed, Error>>,
}

impl Preview {
    pub fn new(window: &Context) -> Self {
        let mut previewer = Previewer::default();
        let worker = Worker::new(window, move |(request, seconds)| previewer.show(request, *seconds));
        Self { playback: Playback::new(0.0), picture: None, cues: Arc::default(), problem: None, worker }
    }

    pub fn update(&mut self, window: &Context, request: ExportRequest, elapsed: f64) {
        self.playback.advance(elapsed);
        match self.worker.take() {
            Some(Ok(Previewed { image, seconds, cues })) => {
                let is_first = self.picture.is_none();
                upload(&mut self.picture, window, image);
                (self.playback.end, self.cues, self.problem) = (seconds, cues, None);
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
