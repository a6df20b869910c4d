//! The stretch of time that the timeline shows.

use std::ops::Range;

/// A few frames fill the timeline.
const NARROWEST_SECONDS: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zoom {
    /// `None` shows all that there is, however that grows.
    chosen: Option<Range<f64>>,
}

impl Zoom {
    pub fn seconds(&self, length: f64) -> Range<f64> {
        self.chosen.clone().unwrap_or(0.0..length.max(NARROWEST_SECONDS))
    }

    pub fn show_all(&mut self) {
        self.chosen = None;
    }

    pub fn show(&mut self, seconds: Range<f64>, length: f64) {
        let width = (seconds.end - seconds.start).max(NARROWEST_SECONDS);
        let start = seconds.start.min(length - width).max(0.0);
        self.chosen = (width < length).then_some(start..start + width);
    }

    /// Above 1 goes nearer. `pivot` stays where it is on screen.
    pub fn scale(&mut self, factor: f64, pivot: f64, length: f64) {
        let Range { start, end } = self.seconds(length);
        let factor = factor.min((end - start) / NARROWEST_SECONDS);
        self.show(pivot - (pivot - start) / factor..pivot + (end - pivot) / factor, length);
    }

    pub fn pan(&mut self, seconds: f64, length: f64) {
        if let Some(Range { start, end }) = self.chosen {
            self.chosen = Some((start + seconds).min(length - (end - start)).max(0.0))
                .map(|from| from..from + end - start);
        }
    }

    /// Turns the page if `cursor` is off it.
    pub fn reveal(&mut self, cursor: f64, length: f64) {
        let Range { start, end } = self.seconds(length);
        let margin = (end - start) * 0.1;
        if cursor < start {
            self.pan(cursor + margin - end, length);
        } else if cursor > end {
            self.pan(cursor - margin - start, length);
        }
    }
}
