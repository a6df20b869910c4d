//! The video of what is open, and its picture for the cursor.

use std::sync::Arc;

use botscope_render::History;
use botscope_store::{Location, Recording};
use botscope_video::Video;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::fallible_worker::FallibleWorker;
use super::messages::Messages;
use super::video_sync::VideoSync;
use crate::load::pictures::{PictureLoader, Shown, Wanted};

pub struct VideoState {
    /// A recording that is still growing may get its video later.
    pub has_video: bool,
    /// `None` where the video does not reach.
    pub picture: Option<TextureHandle>,
    /// When the picture starts, on the recording's clock.
    pub time: f64,
    /// Ends with the frame that the picture shows.
    pub history: History,
    /// Only for another recorder's video.
    pub sync: Option<VideoSync>,
    worker: FallibleWorker<Wanted, Option<Shown>>,
}

impl VideoState {
    pub fn new(
        window: &Context,
        location: &Location,
        recording: Option<Recording>,
        video: Option<Video>,
        sync: Option<VideoSync>,
    ) -> Self {
        let has_video = video.is_some();
        let mut loader = PictureLoader::new(recording, video);
        let worker = FallibleWorker::new(window, location, move |wanted| loader.show(wanted));
        Self { has_video, picture: None, time: 0.0, history: History::default(), sync, worker }
    }

    pub fn receive(&mut self, window: &Context, messages: &mut Messages) {
        self.sync.iter_mut().for_each(|sync| sync.receive(messages));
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
        let time = self.sync.as_ref().and_then(VideoSync::held_time).unwrap_or(time);
        self.worker.ask(Wanted { time, alignment: self.sync.as_ref().map(|sync| sync.alignment) });
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy() || self.sync.as_ref().is_some_and(VideoSync::is_saving)
    }
}

pub fn upload(texture: &mut Option<TextureHandle>, window: &Context, image: Arc<ColorImage>) {
    match texture {
        Some(texture) => texture.set(image, TextureOptions::LINEAR),
        None => *texture = Some(window.load_texture("picture", image, TextureOptions::LINEAR)),
    }
}
