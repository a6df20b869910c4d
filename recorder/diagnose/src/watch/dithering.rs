use glam::Vec3;

use super::sample::Sample;
use crate::tuning::watch::{DITHERING_MEMORY_SECONDS, DITHERING_TURNS, REACTION_SECONDS, TURNED_COSINE};

/// Counts a bot's returns to a goal or a behaviour that also sent it another way.
///
/// An escort that stops and starts returns to its behaviours as often, and keeps its direction.
#[derive(Debug, Default)]
pub(super) struct Dithering {
    /// The way that its plan last led.
    way: Option<Vec3>,
    /// The time of a return that has not turned it yet, and the way before that.
    undecided: Option<(f64, Vec3)>,
    turns: u32,
    last_turn: f64,
}

impl Dithering {
    /// `way` is where its plan leads now.
    pub fn follow(&mut self, sample: &Sample, way: Option<Vec3>) {
        let now = sample.when.seconds;
        let returns = sample.since.goal_returns.max(sample.since.behaviour_returns);
        self.undecided.take_if(|(time, _)| now - *time > REACTION_SECONDS);
        if returns > 0 {
            self.undecided = self.way.map(|before| (now, before));
        }
        self.way = way.or(self.way);
        let has_turned =
            self.undecided.take_if(|(_, before)| way.is_some_and(|way| way.dot(*before) < TURNED_COSINE));
        // It may have turned and turned back between two samples.
        if has_turned.is_some() || returns > 1 {
            (self.turns, self.last_turn) = (self.turns + returns.max(1), now);
        } else if now - self.last_turn > DITHERING_MEMORY_SECONDS {
            self.forget();
        }
    }

    pub fn is_dithering(&self) -> bool {
        self.turns >= DITHERING_TURNS
    }

    pub fn forget(&mut self) {
        self.turns = 0;
    }
}
