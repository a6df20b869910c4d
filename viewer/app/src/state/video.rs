//! The video of what is open, its picture for the cursor, and its sound.

use std::sync::Arc;

use botscope_render::History;
use botscope_store::{Location, Recording};
use botscope_video::{Alignment, Cue, Video};
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::fallible_worker::FallibleWorker;
use super::messages::Messages;
use super::video_sync::VideoSync;
use super::waveform::Waveform;
use crate::load::pictures::{PictureLoader, Shown, Wanted};
use crate::load::soundtrack::Soundtrack;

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
    pub sound: Option<Soundtrack>,
    pub waveform: Waveform,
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
        let (sound, waveform) = (video.as_ref().and_then(Soundtrack::of), Waveform::new(window));
        let mut loader = PictureLoader::new(recording, video);
        let worker = FallibleWorker::new(window, location, move |wanted| loader.show(wanted));
        Self {
            has_video,
            picture: None,
            time: 0.0,
            history: History::default(),
            sync,
            sound,
            waveform,
            worker,
        }
    }

    pub fn receive(&mut self, window: &Context, messages: &mut Messages) {
        self.sync.iter_mut().for_each(|sync| sync.receive(messages));
        match self.worker.receive(messages).map(Option::flatten) {
            Some(Some(Shown { image, time, history, sound })) => {
                upload(&mut self.picture, window, image);
                (self.has_video, self.time, self.history, self.sound) = (true, time, history, sound);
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

    /// Where the sound lies on the recording's clock, as the user has lined it up.
    pub fn sound_alignment(&self) -> Option<Alignment> {
        let stored = self.sound.as_ref()?.alignment;
        Some(self.sync.as_ref().map_or(stored, |sync| sync.alignment))
    }

    /// On the recording's clock.
    pub fn cues(&self) -> Arc<[Cue]> {
        self.sound.as_ref().zip(self.sound_alignment()).map(|(sound, at)| sound.cues(at)).unwrap_or_default()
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
