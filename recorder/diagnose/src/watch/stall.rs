use std::{collections::VecDeque, sync::Arc};

use botscope_trace::weigh_fields;
use glam::Vec3;

use super::{
    bounds::Bounds,
    progress::{confines, stride},
    sample::{Sample, Wait},
    tally::Tally,
};
use crate::{
    Settings, route,
    tuning::{
        body::{MOVING_SHARE, SPOT_RADII},
        watch::*,
    },
};

/// The samples since a bot's last progress, and the few before.
#[derive(Debug, Default)]
pub(super) struct Stall {
    samples: VecDeque<Arc<Sample>>,
    /// One for each sample.
    trail: VecDeque<Footprint>,
    /// The index of the sample of the last progress.
    start: usize,
    /// The play time of its last arrival, excuse or episode, which no stall can have begun before.
    pub settled: f64,
    /// The share of its patience that is used up.
    pub strain: f32,
    /// The time since the last progress or drift in which it had no excuse.
    pub tally: Tally,
    queued_seconds: f32,
}

/// The little that is needed to look back over a sample. The samples of a crowd do not fit the processor's cache.
#[derive(Debug)]
struct Footprint {
    played: f64,
    spot: Vec3,
    metres: f32,
    /// The same, with standing about counted in.
    effort: f32,
    /// Metres to the goal that it had just been given, which is infinite for none.
    to_new_goal: f32,
}

weigh_fields! { Stall { samples, trail, tally } Footprint {} }

impl Footprint {
    fn of(sample: &Sample) -> Self {
        let metres = sample.step.length();
        Self {
            played: sample.played,
            spot: sample.spot,
            metres,
            effort: metres.max(IDLING_SHARE * sample.pace * sample.dt),
            to_new_goal: sample.since.new_goal.map_or(f32::INFINITY, |goal| goal.distance(sample.pos())),
        }
    }
}

impl Stall {
    pub fn push(&mut self, sample: Sample, most: usize) {
        self.count(&sample);
        self.trail.push_back(Footprint::of(&sample));
        self.samples.push_back(Arc::new(sample));
        self.drop_oldest(most, self.trail[self.start].played - LEAD_SECONDS);
    }

    pub fn keep_at_most(&mut self, most: usize) {
        self.drop_oldest(most, f64::MIN);
        self.samples.shrink_to(most + 1);
        self.trail.shrink_to(most + 1);
    }

    fn drop_oldest(&mut self, most: usize, keep_from: f64) {
        while self.trail.len() > most || self.trail.front().is_some_and(|it| it.played < keep_from) {
            self.samples.pop_front();
            self.trail.pop_front();
            self.start = self.start.saturating_sub(1);
        }
    }

    fn count(&mut self, sample: &Sample) {
        if sample.excused {
            self.queued_seconds += if matches!(sample.wait, Some(Wait::Hold(_))) { 0.0 } else { sample.dt };
        } else {
            self.tally.add(sample);
            self.strain += (sample.dt / sample.patience).min(1.0 / LEAST_SAMPLES);
        }
    }

    /// Seconds since the last progress or drift in which it had no excuse.
    pub fn seconds(&self) -> f32 {
        self.tally.seconds() as f32
    }

    /// Starts again from the newest sample.
    pub fn restart(&mut self) {
        self.start = self.samples.len().saturating_sub(1);
        self.relax();
    }

    /// Restores its patience, and keeps its start.
    pub fn relax(&mut self) {
        (self.strain, self.queued_seconds) = (0.0, 0.0);
        self.tally.clear();
    }

    /// Takes back the progress that it seemed to make after this sample.
    pub fn rewind(&mut self, start: usize) {
        if start >= self.start {
            return;
        }
        self.start = start;
        self.relax();
        let samples = std::mem::take(&mut self.samples);
        samples.range(start + 1..).for_each(|sample| self.count(sample));
        self.samples = samples;
    }

    pub fn newest(&self) -> Option<&Sample> {
        self.samples.back().map(Arc::as_ref)
    }

    pub fn lead(&self) -> impl Iterator<Item = &Arc<Sample>> {
        self.samples.range(..self.start)
    }

    /// Its samples, for an episode to share.
    pub fn shared(&self) -> impl DoubleEndedIterator<Item = &Arc<Sample>> + Clone {
        self.samples.range(self.start..)
    }

    pub fn samples(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        self.shared().map(Arc::as_ref)
    }

    /// Whether the bot has had nowhere to go, and no wish to move, ever since its last progress.
    pub fn is_idle(&self) -> bool {
        let is_idle = |it: &Sample| route::destination(&it.bot).is_none() && route::wish(&it.bot).is_none();
        let is_at_rest = |sample: &Sample| sample.since.arrived.is_some() || is_idle(sample);
        self.seconds() > 0.0 && self.tally.one_wait() != Some(&Wait::Fight) && self.samples().all(is_at_rest)
    }

    /// The index of the sample since which the bot has been milling about, if it still is.
    ///
    /// No two laps are alike, and goals come and go, so each stride may pass for progress. Only
    /// looking back shows that they add up to none.
    pub fn milling_since(&self, settings: &Settings) -> Option<usize> {
        let newest = self.newest()?;
        let (widest, stride) = (confines(newest, settings), stride(newest, settings));
        let (mut all, mut before_this_stride) = (Bounds::EMPTY, Bounds::EMPTY);
        let (mut travelled, mut effort, mut new_goals, mut since) = (0.0, 0.0, 0, None);
        for (index, print) in self.trail.iter().enumerate().rev() {
            all = all.with(print.spot);
            if travelled >= stride {
                before_this_stride = before_this_stride.with(print.spot);
            }
            new_goals += u32::from(print.to_new_goal < widest);
            if all.width() > widest || print.played < self.settled || new_goals >= WANDERING_GOALS {
                break;
            }
            let is_breaking_out = || all.extent() > before_this_stride.extent() + (1.0 - GAIN_SHARE) * stride;
            let has_milled = |width: f32| effort >= MILLING_WIDTHS * width.max(stride);
            // The width is the quicker to find, and rules most out.
            if has_milled(all.width()) && has_milled(all.extent()) && !is_breaking_out() {
                since = Some(index);
            }
            travelled += print.metres;
            effort += print.effort;
        }
        since
    }

    /// Whether the bot has been going nowhere for long enough to be stuck.
    pub fn is_stuck(&self, settings: &Settings) -> bool {
        let Some(newest) = self.newest() else { return false };
        if self.strain < 1.0 || self.queued_seconds > self.seconds() {
            return false;
        }
        let bounds = Bounds::of(self.samples());
        let is_confined = bounds.extent() <= confines(newest, settings);
        let travelled: f32 = self.samples().map(|sample| sample.step.length()).sum();
        let is_loop = travelled >= LOOP_WIDTHS * bounds.extent();

        let is_running = newest.speed() > MOVING_SHARE * newest.pace && !newest.is_crawling();
        let is_turning = is_running && travelled < TURNING_WIDTHS * bounds.extent();

        let has_aim = |sample: &Sample| route::destination(&sample.bot).is_some() || sample.foe.is_some();
        let is_going_nowhere = if self.samples().any(has_aim) {
            (is_confined && !is_turning) || is_loop
        } else {
            // A bounce may go any height.
            is_loop && bounds.width() <= confines(newest, settings)
        };
        is_going_nowhere || newest.is_falling() || self.seconds_still() >= settings.stuck_seconds
    }

    /// How long it has been within a body's width of where it is now.
    fn seconds_still(&self) -> f32 {
        let Some(newest) = self.newest() else { return 0.0 };
        let is_here = |it: &&Sample| it.spot.distance(newest.spot) < SPOT_RADII * newest.radius();
        self.samples().rev().take_while(is_here).map(|sample| sample.dt).sum()
    }
}
