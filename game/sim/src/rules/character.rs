//! A body in play, and the controls that bots and people share.

use std::fmt;

use botscope_trace::BotId;
use botscope_world::{Body, Refusal, Stance};
use glam::{Vec2, Vec3};

use super::RULES;
use crate::clock::Tick;

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Red,
    Blue,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub fn name(self) -> &'static str {
        ["red", "blue"][self.index()]
    }

    /// Its place in [`Self::BOTH`], and in any pair by team.
    pub fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn rival(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A player's place in every list of players: the red team, then the blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub usize);

impl Slot {
    /// The one that a person can take.
    pub const PERSON: Self = Self(0);

    pub fn id(self) -> BotId {
        BotId(self.0 as i64 + 1)
    }
}

/// What a player asks of its body for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Metres a second along x and z. More than the body can do means as fast as it can.
    pub velocity: Vec2,
    /// 0 faces +x, and it turns towards -z.
    pub yaw: f32,
    /// Positive upwards.
    pub pitch: f32,
    pub crouch: bool,
    /// Holds the weapon up, which steadies it.
    pub aim: bool,
    pub fire: bool,
}

/// A door or a lift, by its index in the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixture {
    Door(usize),
    Lift(usize),
}

/// What blocked a body in its last move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    pub level: [Option<Refusal>; 3],
    /// The other body, and the way away from it.
    pub body: Option<(Slot, Vec2)>,
    /// The same for a door or a lift.
    pub fixture: Option<(Fixture, Vec2)>,
}

impl Contacts {
    pub fn with_level(&self) -> bool {
        self.level[0].is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Character {
    pub slot: Slot,
    pub team: Team,
    pub stance: Stance,
    /// What its last move achieved.
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub contacts: Contacts,
    pub health: f32,
    pub ammo: u32,
    /// Seconds for which it has aimed steadily.
    pub aimed: f32,
    pub grounded_at: Tick,
    pub fired_at: Tick,
    /// When it was last hit; while it is dead, when it died.
    pub hurt_at: Tick,
    pub hurt_by: Option<Slot>,
}

impl Character {
    pub fn spawn(slot: Slot, team: Team, at: Vec3, yaw: f32, now: Tick) -> Self {
        Self {
            slot,
            team,
            stance: Stance::standing_at(at),
            velocity: Vec3::ZERO,
            yaw,
            pitch: 0.0,
            contacts: Contacts::default(),
            health: RULES.health,
            ammo: RULES.ammo,
            aimed: 0.0,
            grounded_at: now,
            fired_at: Tick::LONG_AGO,
            hurt_at: Tick::LONG_AGO,
            hurt_by: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Alive, and with a position that is a number.
    pub fn is_in_play(&self) -> bool {
        self.is_alive() && self.position().is_finite()
    }

    /// Whether it has been in the air for longer than any drop within a level takes.
    pub fn is_plummeting(&self, now: Tick) -> bool {
        now.since(self.grounded_at) > 1.0
    }

    /// Its feet.
    pub fn position(&self) -> Vec3 {
        self.stance.position
    }

    pub fn eyes(&self, body: &Body) -> Vec3 {
        self.position() + Vec3::Y * body.eye_height(self.stance.crouched)
    }

    pub fn chest(&self, body: &Body) -> Vec3 {
        self.position() + Vec3::Y * body.stature(self.stance.crouched) * 0.6
    }

    pub fn speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }
}
