//! Whether a `target` is borne out: by hits, by damage, or by manoeuvre.

use botscope_trace::{Bot, BotId};
use glam::{Vec3, Vec3Swizzles};

use super::{
    now::Now,
    sample::{Foe, FoeState, Sample, Wait},
};
use crate::{
    route,
    tuning::{measure::SHORT_SHOT_SHARE, watch::*},
};

#[derive(Debug, Default)]
pub(super) struct Fight {
    /// The last target that the trace followed, with its health then.
    seen: Option<(BotId, Option<f32>)>,
    own_health: Option<f32>,
    /// Where it stood when its fight began or was last borne out.
    stance: Option<Vec3>,
    /// The play time since which it has had a target and no errand.
    committed: Option<f64>,
    /// The play time of the last hit that it dealt, or took from its target.
    last_hit: Option<f64>,
    /// It has had no target since that hit.
    has_no_foe: bool,
}

impl Fight {
    pub fn foe(&mut self, bot: &Bot, now: &Now) -> Option<Foe> {
        let has_fallen =
            |before: Option<f32>, after: Option<f32>| before.zip(after).is_some_and(|(a, b)| b < a);
        let own_health = bot.state.health.value();
        let is_hurt = has_fallen(std::mem::replace(&mut self.own_health, own_health), own_health);

        let id = bot.state.target.value()?;
        let target = now.frame.bot(id);
        let before = self.seen.filter(|(seen, _)| *seen == id);
        let health = target.and_then(|target| target.state.health.value());
        self.seen = target.map(|_| (id, health)).or(before);
        let state = match target {
            Some(target) if !target.state.is_alive() => FoeState::Dead,
            None if before.is_some() => FoeState::Gone,
            _ => FoeState::Alive,
        };
        // Health also falls for other reasons, so hits are the better witness where there are any.
        let is_damage_done =
            !now.fields.has_hits && (is_hurt || has_fallen(before.and_then(|(_, health)| health), health));
        Some(Foe {
            id,
            state,
            pos: target.map(|target| Vec3::from(target.pos)).filter(|pos| pos.is_finite()),
            shows_damage: now.fields.has_hits || health.is_some(),
            is_damage_done,
        })
    }

    /// Whether it has been landing hits on something that is no `target`.
    pub fn is_attacking(&mut self, sample: &Sample, now: &Now) -> bool {
        if sample.since.hits > 0 {
            self.last_hit = Some(now.played);
        }
        self.has_no_foe = sample.foe.is_none() && (self.has_no_foe || sample.since.hits > 0);
        self.has_no_foe
            && self
                .last_hit
                .is_some_and(|then| now.played - then <= f64::from(ATTACKING * now.settings.fight_seconds))
    }

    /// Whether something has come of the fight since the sample before.
    pub fn is_borne_out(&mut self, sample: &Sample, now: &Now) -> bool {
        if sample.foe.is_none() && sample.wait == Some(Wait::Fight) {
            return sample.since.hits > 0;
        }
        let is_fighting = |&foe: &Foe| sample.wait == Some(Wait::Fight) || is_strafing(sample, foe);
        let Some(foe) = sample.foe.filter(is_fighting) else {
            (self.stance, self.committed) = (None, None);
            return false;
        };
        let committed = *self.committed.get_or_insert(sample.played);
        let is_committed = sample.played - committed >= COMMITTED_SECONDS;
        let bloodless = sample.played - self.last_hit.unwrap_or(committed).max(committed);
        let is_overdue = now.fields.has_hits && bloodless > f64::from(BLOODLESS * now.settings.fight_seconds);
        let moved = self.stance.get_or_insert(sample.spot).distance(sample.spot);
        let manoeuvre = match foe.pos {
            Some(pos) => MANOEUVRE_SHARE * pos.distance(sample.pos()),
            None => MANOEUVRE_RADII * sample.radius(),
        };
        let is_alive = foe.state == FoeState::Alive;
        let has_manoeuvred =
            is_alive && is_committed && !is_overdue && moved >= manoeuvre.max(sample.radius());
        let may_have_hit = is_alive && !foe.shows_damage && sample.since.shots > 0 && !is_shot_short(sample);
        let has_hit = sample.since.hits > 0 || foe.is_damage_done || may_have_hit;

        let is_borne_out = has_manoeuvred || (has_hit && (is_committed || is_brawling(sample, foe)));
        if is_borne_out {
            self.stance = Some(sample.spot);
        }
        is_borne_out
    }
}

/// Whether a bot with a target attends to that, and is not merely shooting on its way somewhere.
pub(super) fn is_engaged(sample: &Sample, foe: Foe) -> bool {
    let is_wedged = sample.is_held_back() && sample.touch().is_some();
    let has_errand = route::destination(&sample.bot).is_some() && sample.since.arrived.is_none();
    !is_wedged && (!has_errand || wish(sample).is_none() || is_brawling(sample, foe))
}

/// Where it means to go. If that is not recorded, where it does go.
fn wish(sample: &Sample) -> Option<Vec3> {
    match sample.bot.want.is_unknown() {
        true => (!sample.is_still()).then_some(sample.step),
        false => route::wish(&sample.bot),
    }
}

fn line_of_fire(sample: &Sample, foe: Foe) -> Option<Vec3> {
    foe.pos.filter(|_| foe.state == FoeState::Alive).map(|pos| pos - sample.pos())
}

/// It is close to its target, and is not following a path to somewhere else.
fn is_brawling(sample: &Sample, foe: Foe) -> bool {
    let is_close = |offset: Vec3| offset.length() <= BRAWL_RADII * sample.radius();
    let is_leaving = sample.path_status() == Some("complete")
        && route::destination(&sample.bot).is_some_and(|goal| !is_close(goal - sample.pos()));
    line_of_fire(sample, foe).is_some_and(is_close) && !is_leaving
}

/// A duellist may keep an old goal, and dodge across the line of fire with no thought of it.
fn is_strafing(sample: &Sample, foe: Foe) -> bool {
    let is_across = |(line, wish): (Vec3, Vec3)| {
        wish.xz().normalize_or_zero().dot(line.xz().normalize_or_zero()).abs() < STRAFING_COSINE
    };
    sample.wait.is_none()
        && sample.touch().is_none()
        && line_of_fire(sample, foe).zip(wish(sample)).is_some_and(is_across)
}

/// Whether its last shot was stopped on the way to its target.
pub(crate) fn is_shot_short(sample: &Sample) -> bool {
    let ends = sample.since.shot_to.zip(sample.foe.and_then(|foe| foe.pos));
    ends.is_some_and(|(end, foe)| end.distance(sample.pos()) < SHORT_SHOT_SHARE * foe.distance(sample.pos()))
}
