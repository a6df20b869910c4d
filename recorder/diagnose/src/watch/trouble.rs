//! The state machine that cuts out of a bot's life the episodes in which it gets nowhere.
//!
//! ```text
//!            out of patience           progress
//!   Going ───────────────────▶ Stuck ────────────▶ Recovering ──▶ Going, after `relapse_seconds`
//!     ▲                          │ ◀────────────────────┘
//!     └──── arrives, or the ─────┘   stalls at the same place
//!           wait is over
//! ```

use std::sync::Arc;

use botscope_trace::{
    memory::{Scale, Weigh},
    weigh_fields,
};

use super::{
    bounds::Bounds,
    endings,
    episode::{Ending, Episode, Kind},
    now::Now,
    progress,
    sample::{Sample, Wait},
    seen::{Seen, Stop},
    stall::Stall,
};
use crate::tuning::watch::*;

#[derive(Debug, Default)]
enum State {
    #[default]
    Going,
    Stuck(Episode),
    /// It has got going, and the episode stays open in case it relapses.
    Recovering(Episode),
}

impl Weigh for State {
    fn put_on(&self, scale: &mut Scale) {
        if let Self::Stuck(episode) | Self::Recovering(episode) = self {
            episode.put_on(scale);
        }
    }
}

/// What a sample means for the state machine.
#[derive(Debug)]
pub(super) enum Input {
    /// The errand or the wait is over, so trouble after this is other trouble.
    Finished(Ending),
    /// It is getting on, or has a lasting excuse.
    Freed(Ending),
    /// It has a new errand or excuse, which the time before does not count against.
    Began,
    /// It is too early to tell. Should it prove stuck, that began at its last progress.
    Undecided,
    Stalled,
}

#[derive(Debug, Default)]
pub(super) struct Trouble {
    /// The samples since the bot last got anywhere. The newest is the one that an input is about.
    pub stall: Stall,
    state: State,
}

weigh_fields! { Trouble { stall, state } }

impl Trouble {
    /// The episode, while the bot has yet to get going again.
    pub fn stuck(&self) -> Option<&Episode> {
        match &self.state {
            State::Stuck(episode) => Some(episode),
            State::Going | State::Recovering(_) => None,
        }
    }

    pub fn open(&self) -> Option<&Episode> {
        match &self.state {
            State::Going => None,
            State::Stuck(episode) | State::Recovering(episode) => Some(episode),
        }
    }

    pub fn keep_at_most(&mut self, samples: usize) {
        self.stall.keep_at_most(samples);
        if let State::Stuck(episode) | State::Recovering(episode) = &mut self.state {
            episode.keep_at_most(samples);
        }
    }

    /// Closes the open episode, if there is one. It keeps the ending that it has.
    pub fn close(&mut self, ending: Ending, seen: &mut Seen) {
        if let State::Stuck(mut episode) | State::Recovering(mut episode) = std::mem::take(&mut self.state) {
            episode.ending.get_or_insert(ending);
            self.stall.settled = self.stall.settled.max(episode.last.played);
            seen.episodes.push(episode);
        }
    }

    /// `appeared` is when this life began, for an episode to keep.
    pub fn step(&mut self, input: Input, appeared: f64, now: &Now, seen: &mut Seen) {
        self.apply(input, now, seen);
        self.settle(appeared, now, seen);
    }

    fn apply(&mut self, input: Input, now: &Now, seen: &mut Seen) {
        if let Input::Finished(ending) | Input::Freed(ending) = &input {
            self.note_stop(ending, seen);
        }
        match input {
            Input::Finished(ending) => {
                self.close(ending, seen);
                self.stall.restart();
                self.stall.settled = now.played;
            }
            Input::Freed(ending) => {
                self.stall.restart();
                self.state = match std::mem::take(&mut self.state) {
                    State::Stuck(episode) => State::Recovering(Episode { ending: Some(ending), ..episode }),
                    other => other,
                };
            }
            Input::Began => {
                self.note_stop(&Ending::MovedOn, seen);
                self.stall.restart();
            }
            Input::Undecided => self.stall.relax(),
            Input::Stalled => {}
        }
    }

    /// Opens, extends or closes the episode, now that the stall is up to date.
    fn settle(&mut self, appeared: f64, now: &Now, seen: &mut Seen) {
        let Some(newest) = self.stall.newest() else { return };
        let (mut is_over, mut is_riding) = (false, false);
        self.state = match std::mem::take(&mut self.state) {
            State::Going => self.begin_episode(appeared, now).map_or(State::Going, State::Stuck),
            State::Stuck(mut episode) => {
                if self.stall.seconds() > 0.0 && !newest.excused {
                    episode.extend(self.stall.shared(), now.most_samples);
                }
                State::Stuck(episode)
            }
            State::Recovering(mut episode) if self.is_relapse(&episode, newest, now) => {
                episode.extend(self.stall.shared(), now.most_samples);
                State::Stuck(episode)
            }
            State::Recovering(mut episode) => {
                if endings::is_across(&episode, newest) {
                    episode.ending = Some(Ending::Crossed);
                }
                is_over = episode.ending == Some(Ending::Crossed) || !can_relapse(&episode);
                // A ride may take any time, and only its end shows whether the bot got across.
                is_riding =
                    matches!(newest.wait, Some(Wait::Link(_))) && self.stall.seconds() < FLICKER_SECONDS;
                State::Recovering(episode)
            }
        };
        let relapse_seconds = f64::from(now.settings.relapse_seconds);
        let is_long_ago =
            self.open().is_some_and(|episode| now.played - episode.last.played > relapse_seconds);
        if is_over || (is_long_ago && !is_riding) {
            self.close(Ending::MovedOn, seen);
        }
    }

    fn begin_episode(&self, appeared: f64, now: &Now) -> Option<Episode> {
        if !self.stall.is_stuck(now.settings) {
            return None;
        }
        // A stall that outlasts an episode must not report the same time again.
        let is_reported = |sample: &&Arc<Sample>| sample.played < self.stall.settled;
        let mut samples = self.stall.shared().skip_while(is_reported);
        let mut episode = Episode::new(Kind::Stall, samples.next()?.clone(), appeared);
        episode.lead =
            self.stall.lead().chain(self.stall.shared().take_while(is_reported)).cloned().collect();
        episode.extend(self.stall.shared(), now.most_samples);
        episode.backdate(self.stall.settled);
        (episode.seconds() >= FLICKER_SECONDS || now.level.is_void(&episode.last.bot)).then_some(episode)
    }

    fn is_relapse(&self, episode: &Episode, newest: &Sample, now: &Now) -> bool {
        let is_same_wait = match episode.tally.one_wait() {
            Some(wait @ (Wait::Errand | Wait::Path)) => newest.wait.as_ref() == Some(wait),
            _ => true,
        };
        self.stall.seconds() >= FLICKER_SECONDS
            && !newest.excused
            && is_same_wait
            && episode.passes_within(progress::confines(newest, now.settings) / 2.0, newest.spot)
    }

    /// Keeps the gist of a stall that ends before it is an episode.
    fn note_stop(&self, ending: &Ending, seen: &mut Seen) {
        if self.open().is_some() || self.stall.seconds() < FLICKER_SECONDS {
            return;
        }
        let mut samples = self.stall.samples();
        let Some((first, last)) = samples.next().zip(samples.nth_back(1)) else { return };
        let wait = self.stall.tally.one_wait().cloned();
        let has_crossed = matches!(wait, Some(Wait::Link(_))) && last.wait == wait;
        let ending = if has_crossed { Ending::Crossed } else { ending.clone() };
        seen.stops.push(Stop {
            is_moving: Bounds::of(samples).extent() > DEPARTURE_RADII * last.radius(),
            strain: self.stall.strain,
            ..Stop::between(first, last, wait, Some(ending))
        });
    }
}

/// A stop that may be routine is over once the bot moves on. Joined to the next, it would outlast all others.
fn can_relapse(episode: &Episode) -> bool {
    let may_be_routine =
        matches!(episode.tally.one_wait(), Some(Wait::Turn | Wait::Visit | Wait::DeadEnd | Wait::Post));
    !may_be_routine
}
