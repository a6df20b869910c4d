//! Between times and places on the timeline.

use std::iter::successors;
use std::ops::Range;

use egui::{Rangef, Rect};

pub struct Axis {
    pub x: Rangef,
    pub seconds: Range<f64>,
}

impl Axis {
    pub fn seconds_a_point(&self) -> f64 {
        (self.seconds.end - self.seconds.start) / f64::from(self.x.span().max(1.0))
    }

    pub fn x_of(&self, seconds: f64) -> f32 {
        self.x.min + ((seconds - self.seconds.start) / self.seconds_a_point()) as f32
    }

    pub fn seconds_at(&self, x: f32) -> f64 {
        self.seconds.start + f64::from(x - self.x.min) * self.seconds_a_point()
    }

    /// The part of `row` that a stretch covers, wide enough to see. `None` if it is out of view.
    pub fn rect(&self, seconds: &Range<f64>, row: Rect) -> Option<Rect> {
        let (left, right) = (self.x_of(seconds.start), self.x_of(seconds.end));
        let rect = || {
            Rect::from_x_y_ranges(left.max(self.x.min)..=right.max(left + 2.0).min(self.x.max), row.y_range())
        };
        (right >= self.x.min && left <= self.x.max).then(rect)
    }

    /// The places of those `times`, which rise, that are in view and `apart` points from the last.
    pub fn spaced(&self, times: &[f64], apart: f64) -> impl Iterator<Item = f32> {
        let first_from = |seconds: f64| times.get(times.partition_point(|time| *time < seconds)).copied();
        let step = apart * self.seconds_a_point();
        let spaced = successors(first_from(self.seconds.start), move |time| first_from(time + step));
        spaced.take_while(|time| *time <= self.seconds.end).map(|time| self.x_of(time))
    }
}
