//! Taking and holding points.

use botscope_trace::{Draft, phrase};
use botscope_world::Location;

use super::{Character, RULES, Team};
use crate::clock::TICK;
use crate::space::within;

/// A domination point, as the scoreboard shows it to everyone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub owner: Option<Team>,
    /// Who is taking it.
    pub taker: Option<Team>,
    /// How far the taker has got, from 0 to 1.
    pub progress: f32,
    /// Both teams stand on it, so it neither scores nor changes hands.
    pub contested: bool,
}

impl Point {
    /// Whether a team owns it, and nobody is taking it away.
    pub fn is_safe_for(&self, team: Team) -> bool {
        self.owner == Some(team) && self.taker.is_none() && !self.contested
    }

    /// Returns whether it changed hands.
    pub(super) fn contest(&mut self, place: &Location, characters: &[Character], draft: &mut Draft) -> bool {
        let present = || {
            characters
                .iter()
                .filter(|each| each.is_alive() && within(each.position(), place.at, RULES.point_radius))
        };
        let counts = present().fold([0_u16; 2], |mut counts, each| {
            counts[each.team.index()] += 1;
            counts
        });
        self.contested = counts[0] > 0 && counts[1] > 0;
        if self.contested {
            return false;
        }
        let rate = TICK / RULES.capture_time;
        let claimant =
            Team::BOTH.into_iter().find(|team| counts[team.index()] > 0 && self.owner != Some(*team));
        let Some(team) = claimant.filter(|&team| self.taker.is_none_or(|taker| taker == team)) else {
            self.progress = (self.progress - 2.0 * rate).max(0.0);
            self.taker = self.taker.filter(|_| self.progress > 0.0);
            return false;
        };
        self.taker = Some(team);
        self.progress += rate * (1.0 + RULES.capture_help * f32::from(counts[team.index()] - 1)).min(2.0);
        if self.progress < 1.0 {
            return false;
        }
        *self = Self { owner: Some(team), ..Self::default() };
        let mut event = draft.event("capture");
        event.pos(place.at).text(phrase!("{} takes {}", team.name(), place.name.as_str()));
        if let Some(taker) = present().next() {
            event.bot(taker.slot.id());
        }
        true
    }
}
