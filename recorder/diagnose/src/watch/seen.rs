//! What watching yields.

use botscope_trace::{BotId, weigh_fields};
use glam::Vec3;

use super::{
    episode::{Ending, Episode, Kind},
    sample::{FoeState, Sample, Wait},
};
use crate::incident::When;

/// What the watches have cut out since they were last asked.
#[derive(Debug, Default)]
pub(crate) struct Seen {
    pub episodes: Vec<Episode>,
    /// Those that were too short to be episodes.
    pub stops: Vec<Stop>,
}

/// A time without progress, in brief: enough to tell how long such stops last in this trace.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub bot: BotId,
    pub start: When,
    pub seconds: f32,
    pub position: Vec3,
    pub radius: f32,
    /// The one wait that all of it was, if it was that.
    pub wait: Option<Wait>,
    /// It went over the same ground, and did not stand.
    pub is_moving: bool,
    /// Another bot was in its way.
    pub is_blocked: bool,
    pub is_near_enough: bool,
    /// It had a live target, and the trace would not have shown a hit.
    pub is_blind: bool,
    /// The share of the bot's patience that it used up.
    pub strain: f32,
    pub ending: Option<Ending>,
}

weigh_fields! { Stop { wait, ending } }

impl Stop {
    /// A stop on the spot, from one sample to another.
    pub fn between(first: &Sample, last: &Sample, wait: Option<Wait>, ending: Option<Ending>) -> Self {
        Self {
            bot: first.bot.id,
            start: first.when,
            seconds: (last.played - first.played) as f32,
            position: last.pos(),
            radius: first.radius(),
            wait,
            is_moving: false,
            is_blocked: last.chain.is_some(),
            is_near_enough: last.is_near_enough,
            is_blind: last.foe.is_some_and(|foe| foe.state == FoeState::Alive && !foe.shows_damage),
            strain: 0.0,
            ending,
        }
    }

    pub fn of(episode: &Episode) -> Self {
        let wait = match episode.kind {
            Kind::Stall => episode.tally.one_wait().cloned(),
            Kind::Hold => episode.samples[0].wait.clone(),
            Kind::Deaths | Kind::Nowhere { .. } => None,
        };
        Self {
            position: episode.position(),
            is_moving: episode.is_moving(),
            is_blocked: episode.first().chain.is_some(),
            strain: 1.0,
            ..Self::between(&episode.samples[0], &episode.last, wait, episode.ending.clone())
        }
    }
}
