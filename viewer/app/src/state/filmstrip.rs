//! Small pictures along a bare video's timeline, to find a place by.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use botscope_ui::Worker;
use botscope_video::{Size, Video};
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::load::pictures::image_of;

/// Twice the height that they are shown at, for a dense screen.
const HEIGHT: u32 = 96;
const MOST_KEPT: usize = 256;

pub struct Filmstrip {
    /// Width over height.
    pub aspect: f32,
    rate: f64,
    /// By the picture's number. `None` for one that cannot be decoded, which the video's pane tells.
    kept: BTreeMap<u64, Option<TextureHandle>>,
    worker: Worker<u64, (u64, Option<Arc<ColorImage>>)>,
}

impl Filmstrip {
    /// It opens `file` again, so that the picture under the cursor never waits for it.
    pub fn new(window: &Context, file: PathBuf, video: &Video) -> Self {
        let (size, rate) = (video.size().fitted_in(Size::new(HEIGHT * 4, HEIGHT)), video.rate());
        let mut own = None;
        let worker = Worker::new(window, move |&number: &u64| {
            let video = own.get_or_insert_with(|| Video::of_file(&file)).as_mut().ok();
            let found = video.and_then(|video| video.fitted_picture_at(number as f64 / rate, size).ok());
            (number, found.map(|(_, picture)| image_of(&picture)))
        });
        Self { aspect: size.width as f32 / size.height as f32, rate, kept: BTreeMap::new(), worker }
    }

    /// Stretches of at least `shortest` seconds that cover `seconds`, each with its first picture if
    /// that is known. They lie on powers of two, so that zooming and panning keep most of them.
    pub fn over(
        &mut self,
        window: &Context,
        seconds: &Range<f64>,
        shortest: f64,
    ) -> Vec<(Range<f64>, Option<TextureHandle>)> {
        if let Some((number, image)) = self.worker.take() {
            let upload = |image| window.load_texture("thumbnail", image, TextureOptions::LINEAR);
            self.kept.insert(number, image.map(upload));
        }
        let step = ((shortest * self.rate).ceil() as u64).next_power_of_two();
        let [first, last] = [seconds.start, seconds.end].map(|time| (time * self.rate) as u64 / step * step);
        let numbers = (first..=last).step_by(step as usize);
        if self.kept.len() > MOST_KEPT {
            self.kept.retain(|number, _| (first..=last).contains(number) && number.is_multiple_of(step));
            self.worker.forget();
        }
        if let Some(missing) = numbers.clone().find(|number| !self.kept.contains_key(number)) {
            self.worker.ask(missing);
        }
        let stretch = |number: u64| number as f64 / self.rate..(number + step) as f64 / self.rate;
        numbers.map(|number| (stretch(number), self.kept.get(&number).cloned().flatten())).collect()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
