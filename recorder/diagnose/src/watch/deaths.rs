//! Counting the lives in a row that the level ends at one place, by a death or by putting the bot back.

use std::sync::Arc;

use botscope_trace::weigh_fields;
use glam::{Vec3, Vec3Swizzles};

use super::{
    episode::{Ending, Episode, Kind},
    life::Life,
    now::Now,
    sample::Sample,
    seen::Seen,
};
use crate::tuning::watch::{DEATH_PLACE_RADII, LOOP_DEATHS};

#[derive(Debug, Default)]
pub(super) struct Deaths {
    run: Option<Episode>,
}

weigh_fields! { Deaths { run } }

impl Deaths {
    /// Adds a death by the level, or a jump in position that takes the bot `to` a place.
    pub fn add(&mut self, life: &Life, to: Option<Vec3>, now: &Now, seen: &mut Seen) {
        let Some(last) = life.newest().filter(|last| !last.bot.info.human) else { return };
        let last = Arc::new(Sample { put_back_to: to, ..last.clone() });
        // A body may fall for any time before it is killed, so height says nothing of the place.
        let is_here = |run: &Episode| {
            run.last.pos().xz().distance(last.pos().xz()) <= DEATH_PLACE_RADII * last.radius()
        };
        match self.run.as_mut().filter(|run| is_here(run)) {
            Some(run) => {
                if run.samples.len() < now.most_samples {
                    run.samples.push(last.clone());
                }
                run.last = last;
            }
            None => {
                self.close(Ending::MovedOn, seen);
                let lead = life.recent().cloned().collect();
                self.run = Some(Episode { lead, ..Episode::new(Kind::Deaths, last, life.appeared) });
            }
        }
    }

    /// Whether the last of them was a jump in position. A bot that then gets to its goal meant to take it.
    pub fn was_put_back(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.last.put_back_to.is_some())
    }

    pub fn open(&self) -> Option<&Episode> {
        self.run.as_ref().filter(|run| run.samples.len() >= LOOP_DEATHS)
    }

    pub fn keep_at_most(&mut self, samples: usize) {
        self.run.iter_mut().for_each(|run| run.keep_at_most(samples));
    }

    pub fn close(&mut self, ending: Ending, seen: &mut Seen) {
        let is_loop = self.open().is_some();
        let run = self.run.take().filter(|_| is_loop);
        seen.episodes.extend(run.map(|run| Episode { ending: Some(ending), ..run }));
    }
}
