//! Lining another recorder's video up with the trace, by eye.

use std::path::PathBuf;

use botscope_ui::Worker;
use botscope_video::{Alignment, realign};
use egui::Context;

use super::messages::Messages;

/// Two matches nearer than this, in seconds, say more about the eye than about drift.
const SHORTEST_BASELINE: f64 = 20.0;
/// Clocks that differ by more than this share are a first match that was wrong.
const MOST_DRIFT: f64 = 0.05;

pub struct VideoSync {
    pub alignment: Alignment,
    /// The file's time of a picture that stays while the user looks for its frame.
    held: Option<f64>,
    /// The last match: the file's time and the clock's.
    matched: Option<(f64, f64)>,
    saver: Worker<Alignment, botscope_video::Result<()>>,
}

impl VideoSync {
    pub fn new(window: &Context, recording: PathBuf, alignment: Alignment) -> Self {
        let saver = Worker::new(window, move |alignment: &Alignment| realign(&recording, *alignment));
        Self { alignment, held: None, matched: None, saver }
    }

    /// Later for positive `seconds`.
    pub fn nudge(&mut self, seconds: f64) {
        self.matched = None;
        self.set(Alignment { start: self.alignment.start + seconds, ..self.alignment });
    }

    /// Holds the picture that starts at this time on the clock, or lets it go.
    pub fn hold(&mut self, time: Option<f64>) {
        self.held = time.map(|time| self.alignment.file_time(time));
    }

    pub fn held_time(&self) -> Option<f64> {
        self.held.map(|held| self.alignment.clock_time(held))
    }

    /// Says that the held picture shows the frame at `clock`. A second match corrects drift.
    pub fn match_to(&mut self, clock: f64) {
        let Some(file) = self.held.take() else { return };
        let far = self
            .matched
            .replace((file, clock))
            .filter(|(first, _)| (file - first).abs() >= SHORTEST_BASELINE);
        let scale = far.map(|(first_file, first_clock)| (clock - first_clock) / (file - first_file));
        let scale = scale.filter(|scale| (scale - 1.0).abs() <= MOST_DRIFT).unwrap_or(self.alignment.scale);
        self.set(Alignment { start: clock - file * scale, scale });
    }

    fn set(&mut self, alignment: Alignment) {
        self.alignment = alignment;
        self.saver.ask(alignment);
    }

    pub fn receive(&mut self, messages: &mut Messages) {
        if let Some(saved) = self.saver.take() {
            messages.check(saved);
        }
    }

    pub fn is_saving(&self) -> bool {
        self.saver.is_busy()
    }
}

impl Drop for VideoSync {
    fn drop(&mut self) {
        self.saver.finish();
    }
}
