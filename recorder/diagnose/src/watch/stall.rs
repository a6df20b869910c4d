use std::collections::VecDeque;

use super::{Sample, intent::destination, sample::extent};
use crate::{Settings, route};

/// Seconds of samples that are kept from before a stall, in which its cause may lie.
const LEAD_SECONDS: f64 = 8.0;

/// Samples that are kept at most, which bounds the period of a loop that can be seen.
const MOST_SAMPLES: usize = 900;

/// The samples since a bot's last progress, and the few before.
#[derive(Debug, Default)]
pub(super) struct Stall {
    samples: VecDeque<Sample>,
    /// The index of the sample of the last progress.
    start: usize,
    /// The share of its patience that is used up.
    strain: f32,
    /// Seconds since the last progress or drift, without and with an excuse.
    pub seconds: f32,
    excused_seconds: f32,
}

impl Stall {
    /// Adds a sample of a bot that would be stuck after `patience` seconds like this.
    pub fn push(&mut self, sample: Sample, patience: f32) {
        if sample.excused {
            self.excused_seconds += sample.dt;
        } else {
            self.seconds += sample.dt;
            // However sparse the trace, a verdict rests on several samples.
            self.strain += (sample.dt / patience).min(0.2);
        }
        self.samples.push_back(sample);
        let keep_from = self.samples[self.start].when.seconds - LEAD_SECONDS;
        while self.samples.len() > MOST_SAMPLES || self.samples[0].when.seconds < keep_from {
            self.samples.pop_front();
            self.start = self.start.saturating_sub(1);
        }
    }

    /// Starts again from the newest sample.
    pub fn restart(&mut self) {
        self.start = self.samples.len().saturating_sub(1);
        self.relax();
    }

    /// Restores its patience, and keeps its start.
    pub fn relax(&mut self) {
        (self.strain, self.seconds, self.excused_seconds) = (0.0, 0.0, 0.0);
    }

    pub fn newest(&self) -> Option<&Sample> {
        self.samples.back()
    }

    pub fn lead(&self) -> impl Iterator<Item = &Sample> {
        self.samples.range(..self.start)
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.samples.range(self.start..)
    }

    /// Whether the bot has had nowhere to go, and no wish to move, ever since its last progress.
    pub fn is_idle(&self) -> bool {
        let is_idle = |it: &Sample| destination(&it.bot).is_none() && route::wanted_speed(&it.bot).is_none();
        self.seconds > 0.0 && self.samples().all(|sample| sample.since.arrived || is_idle(sample))
    }

    /// Whether the bot has been going nowhere for long enough to be stuck.
    pub fn is_stuck(&self, settings: &Settings) -> bool {
        let Some(newest) = self.newest() else { return false };
        if self.strain < 1.0 || self.excused_seconds > self.seconds {
            return false;
        }
        let (extent, radius) = (extent(self.samples()), route::radius(&newest.bot));
        let is_confined = extent <= settings.confined_radii * radius;
        // One pass over old ground may be a change of mind. There and back again is a loop.
        let travelled: f32 = self.samples().map(|sample| sample.step.length()).sum();
        let is_loop = travelled >= 3.0 * extent;
        let is_going_nowhere = if self.samples().any(|it| destination(&it.bot).is_some()) {
            is_confined || is_loop
        } else {
            is_confined && is_loop
        };
        is_going_nowhere || newest.is_falling() || self.seconds_still() >= settings.stuck_seconds
    }

    /// How long it has been within a body's width of where it is now.
    fn seconds_still(&self) -> f32 {
        let Some(newest) = self.newest() else { return 0.0 };
        let is_here = |it: &&Sample| it.pos().distance(newest.pos()) < 2.0 * route::radius(&newest.bot);
        self.samples.range(self.start..).rev().take_while(is_here).map(|sample| sample.dt).sum()
    }
}
