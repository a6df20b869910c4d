//! Who gives way to whom.
//!
//! A bot that stands gives way to any that it holds up. Between two that move, rank decides. A bot
//! that gives way, or is pressed from behind, borrows the other's rank, so a whole queue backs out of
//! a corridor for one bot. A bot with no room to give way outranks everyone for a while.

use glam::{Vec2, Vec3Swizzles};

use super::{PILOTING, steering};
use crate::clock::{TICK, Tick};
use crate::rules::{Character, RULES, Slot};
use crate::space::{heading, offset};

/// A bot keeps out of the way for this many seconds after the other last came at it.
const COURTESY: f32 = 0.25;
/// Seconds for which a cornered bot keeps the right of way.
const INSISTENCE: f32 = 2.5;
/// Slower than this share of the speed that it wants, a bot is held up.
const CRAWL: f32 = 0.3;

/// What a bot's manner tells those next to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bearing {
    /// The way that it presses: a unit vector, or zero.
    pub push: Vec2,
    /// The later a bot was cornered the higher it ranks, and otherwise by slot.
    pub rank: (Tick, Slot),
    pub is_held_up: bool,
}

impl Bearing {
    /// A person always has the right of way.
    pub fn of_person(me: &Character, want: Vec2, now: Tick) -> Self {
        Self { push: want.normalize_or_zero(), rank: (now, me.slot), is_held_up: me.contacts.body.is_some() }
    }
}

#[derive(Clone, Copy, Debug)]
struct Yielding {
    to: Slot,
    until: Tick,
    velocity: Vec2,
    rank: (Tick, Slot),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Traffic {
    pub bearing: Bearing,
    yielding: Option<Yielding>,
    /// Seconds for which it has been held up.
    held_up: f32,
    cornered_at: Option<Tick>,
}

impl Traffic {
    /// The bot that it is giving way to.
    pub fn yields_to(&self) -> Option<Slot> {
        self.yielding.map(|yielding| yielding.to)
    }

    /// The velocity that gets the bot out of another's way, if it should give way now.
    pub fn give_way<'a>(
        &mut self,
        me: &Character,
        want: Vec2,
        others: impl Iterator<Item = (&'a Character, Bearing)>,
        width: f32,
        now: Tick,
    ) -> Option<Vec2> {
        self.time_hold_up(me, want, now);
        let mut rank = (self.cornered_at.unwrap_or(Tick::LONG_AGO), me.slot);
        let (here, ahead) = (me.position(), want.normalize_or_zero());
        let pressing = others.filter(|(other, bearing)| {
            let gap = offset(here, other.position()).length() - width;
            let comes_at_me = bearing.push.dot(heading(other.position(), here));
            if self.yields_to() == Some(other.slot) {
                gap < 2.0 * PILOTING.elbow_room && comes_at_me > 0.5
            } else {
                gap < PILOTING.elbow_room && comes_at_me > 0.05 && bearing.is_held_up
            }
        });
        if let Some((other, bearing)) = pressing.max_by_key(|(_, bearing)| bearing.rank)
            && (bearing.rank > rank || ahead == Vec2::ZERO && self.cornered_at.is_none())
            && self.yielding.is_none_or(|old| old.to == other.slot || old.rank < bearing.rank)
        {
            rank = bearing.rank;
            let away = steering::flee(here, other.position(), 1.0);
            let is_behind = away.dot(ahead) > 0.5 && bearing.push.dot(ahead) > 0.0;
            self.yielding = (!is_behind).then(|| {
                let aside = bearing.push.perp() * bearing.push.perp_dot(away).signum();
                let velocity = (away + aside - ahead).normalize_or(aside) * RULES.run_speed;
                Yielding { to: other.slot, until: now.after(COURTESY), velocity, rank }
            });
        }
        let is_held_up = self.held_up > PILOTING.patience;
        self.bearing = match self.yielding {
            Some(Yielding { velocity, rank, .. }) => {
                Bearing { push: velocity.normalize_or_zero(), rank, is_held_up: true }
            }
            None => Bearing { push: ahead, rank, is_held_up },
        };
        self.yielding.map(|yielding| yielding.velocity)
    }

    fn time_hold_up(&mut self, me: &Character, want: Vec2, now: Tick) {
        self.yielding = self.yielding.filter(|yielding| now < yielding.until);
        self.cornered_at = self.cornered_at.filter(|&at| now.since(at) < INSISTENCE);
        let is_held_up = match self.yielding {
            Some(_) => me.speed() < CRAWL * RULES.walk_speed,
            None => me.velocity.xz().dot(want) < CRAWL * want.length_squared(),
        };
        self.held_up = if is_held_up {
            self.held_up + TICK
        } else {
            (self.held_up - TICK).clamp(0.0, 2.0 * PILOTING.patience)
        };
        if self.yielding.is_some() && self.held_up > PILOTING.patience + PILOTING.cornered_after {
            (self.yielding, self.cornered_at) = (None, Some(now));
        }
    }
}
