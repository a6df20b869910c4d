//! The video's picture for the cursor, with the frame that it shows.

use std::sync::Arc;
use std::time::{Duration, Instant};

use botscope_render::History;
use botscope_store::Recording;
use botscope_video::{Alignment, Picture, Size, Video};
use egui::ColorImage;

use super::soundtrack::Soundtrack;

/// Larger video is scaled down, which no pane shows the loss of.
const LARGEST: Size = Size::new(1920, 1080);
/// A picture stands for frames this far outside its video, in seconds.
const REACH_SECONDS: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    /// On the recording's clock.
    pub time: f64,
    /// Where the user has moved an attached video to.
    pub alignment: Option<Alignment>,
}

pub struct Shown {
    pub image: Arc<ColorImage>,
    /// When the picture starts, on the recording's clock.
    pub time: f64,
    /// Ends with the frame that the picture shows, which may be just before the cursor's.
    pub history: History,
    /// As far as the video has grown.
    pub sound: Option<Soundtrack>,
}

pub struct PictureLoader {
    /// A bare video has none.
    recording: Option<Recording>,
    video: Option<Video>,
    history: History,
    /// The soonest that the video is to be opened again. Never, once all of it is there.
    reopening: Option<Instant>,
}

impl PictureLoader {
    pub fn new(recording: Option<Recording>, video: Option<Video>) -> Self {
        let may_come = recording.as_ref().is_some_and(|it| it.is_session() || !it.reader().is_complete());
        Self { recording, video, history: History::default(), reopening: may_come.then(Instant::now) }
    }

    /// `None` where there is no video.
    pub fn show(&mut self, wanted: &Wanted) -> anyhow::Result<Option<Shown>> {
        let shown = self.catch_up(wanted.time).and_then(|()| self.picture_for(wanted));
        if shown.is_err() && self.recording.as_ref().is_some_and(Recording::is_session) {
            // A connection that broke stays broken.
            (self.video, self.reopening) = (None, Some(Instant::now()));
        }
        shown
    }

    fn picture_for(&mut self, wanted: &Wanted) -> anyhow::Result<Option<Shown>> {
        let Some(video) = &mut self.video else { return Ok(None) };
        let (stored, span) = (video.alignment(), video.span());
        let moved = wanted.alignment.unwrap_or(stored);
        let time = stored.clock_time(moved.file_time(wanted.time));
        if !(span.start - REACH_SECONDS..span.end + REACH_SECONDS).contains(&time) {
            return Ok(None);
        }
        let size = video.size();
        let is_large = size.width > LARGEST.width || size.height > LARGEST.height;
        let (start, picture) =
            video.fitted_picture_at(time, if is_large { size.fitted_in(LARGEST) } else { size })?;
        let time = moved.clock_time(stored.file_time(start));
        if let Some(reader) = self.recording.as_ref().map(Recording::reader)
            && let Some(extent) = reader.extent()
            && let Some(frame) = reader.frame_at((time - extent.first_time + 1e-4).max(0.0))?
        {
            self.history.seek(reader, frame)?;
        }
        let (history, sound) = (self.history.clone(), Soundtrack::of(video));
        Ok(Some(Shown { image: image_of(&picture), time, history, sound }))
    }

    /// A video holds only what had been written when it was opened.
    fn catch_up(&mut self, time: f64) -> anyhow::Result<()> {
        let Some(recording) = &self.recording else { return Ok(()) };
        let pause = Duration::from_millis(if recording.is_session() { 5000 } else { 250 });
        let is_past_the_end = self.video.as_ref().is_none_or(|video| time >= video.span().end);
        if is_past_the_end && self.reopening.is_some_and(|soonest| soonest <= Instant::now()) {
            let may_grow = !recording.reader().is_complete();
            self.reopening = may_grow.then(|| Instant::now() + pause);
            self.video = recording.video()?;
        }
        Ok(())
    }
}

pub fn image_of(picture: &Picture) -> Arc<ColorImage> {
    let Size { width, height } = picture.size();
    Arc::new(ColorImage::from_rgba_premultiplied([width as usize, height as usize], picture.rgba()))
}
