//! The video of what is open, and its picture for the cursor.

use std::sync::Arc;

use botscope_render::History;
use botscope_trace::Reader;
use botscope_video::Video;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::errand::Errand;
use super::lineup::Lineup;
use super::messages::Messages;
use crate::load::pictures::{Projectionist, Shown, Wanted};
use crate::load::place::Place;

pub struct Film {
    /// A recording that is still growing may get its video later.
    pub has_video: bool,
    /// `None` where the video does not reach.
    pub picture: Option<TextureHandle>,
    /// When the picture starts, on the recording's clock.
    pub time: f64,
    /// Ends with the frame that the picture shows.
    pub history: History,
    /// Only for another recorder's video.
    pub lineup: Option<Lineup>,
    worker: Errand<Wanted, Option<Shown>>,
}

impl Film {
    pub fn new(
        window: &Context,
        place: &Place,
        reader: Option<Reader>,
        video: Option<Video>,
        lineup: Option<Lineup>,
    ) -> Self {
        let has_video = video.is_some();
        let mut projectionist = Projectionist::new(place.clone(), reader, video);
        let worker = Errand::new(window, place, move |wanted| projectionist.show(wanted));
        Self { has_video, picture: None, time: 0.0, history: History::default(), lineup, worker }
    }

    pub fn receive(&mut self, window: &Context, messages: &mut Messages) {
        self.lineup.iter_mut().for_each(|lineup| lineup.receive(messages));
        match self.worker.receive(messages).map(Option::flatten) {
            Some(Some(Shown { image, time, history })) => {
                upload(&mut self.picture, window, image);
                (self.has_video, self.time, self.history) = (true, time, history);
            }
            Some(None) => self.picture = None,
            None => {}
        }
    }

    /// `time` is on the recording's clock.
    pub fn request(&mut self, time: f64) {
        let time = self.lineup.as_ref().and_then(Lineup::held_time).unwrap_or(time);
        self.worker.ask(Wanted { time, alignment: self.lineup.as_ref().map(|lineup| lineup.alignment) });
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy() || self.lineup.as_ref().is_some_and(Lineup::is_saving)
    }
}

pub fn upload(texture: &mut Option<TextureHandle>, window: &Context, image: Arc<ColorImage>) {
    match texture {
        Some(texture) => texture.set(image, TextureOptions::LINEAR),
        None => *texture = Some(window.load_texture("picture", image, TextureOptions::LINEAR)),
    }
}
