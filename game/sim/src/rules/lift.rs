//! A lift in play.

use botscope_world::{Lift, Stop};
use glam::{Vec3, Vec3Swizzles};

use super::{Character, RULES};
use crate::clock::TICK;
use crate::space::within;

/// Feet this many metres above or below a deck are on it.
const FOOTING: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LiftState {
    /// The middle of its deck.
    pub deck: Vec3,
    /// Where it is, or where it is going.
    stop: Stop,
    is_moving: bool,
    /// The most seconds that it still gives its riders to get off.
    unloading_for: f32,
    /// Seconds for which it has been wanted at the other stop.
    wanted_for: f32,
}

impl LiftState {
    pub fn waiting_at(stop: Stop, lift: &Lift) -> Self {
        Self { deck: lift.deck(stop), stop, is_moving: false, unloading_for: 0.0, wanted_for: 0.0 }
    }

    /// It sets off a little after somebody steps on it, or comes to the other landing.
    pub fn operate(&mut self, lift: &Lift, characters: &[Character]) {
        if self.is_moving {
            self.deck = self.deck.move_towards(lift.deck(self.stop), RULES.lift_speed * TICK);
            self.is_moving = self.deck != lift.deck(self.stop);
            self.unloading_for = RULES.lift_unloading;
            return;
        }
        if self.is_unloading() {
            let has_riders =
                characters.iter().any(|each| each.is_in_play() && self.carries(lift, each.position()));
            self.unloading_for = if has_riders { self.unloading_for - TICK } else { 0.0 };
            return;
        }
        let far_landing = lift.landing(self.stop.other());
        let wants_it = |feet| self.carries(lift, feet) || within(feet, far_landing, RULES.lift_call_range);
        let is_wanted = characters.iter().any(|each| each.is_in_play() && wants_it(each.position()));
        self.wanted_for = if is_wanted { self.wanted_for + TICK } else { 0.0 };
        if self.wanted_for >= RULES.lift_pause {
            (self.stop, self.is_moving, self.wanted_for) = (self.stop.other(), true, 0.0);
        }
    }

    /// `None` while it moves.
    pub fn parked_at(self) -> Option<Stop> {
        (!self.is_moving).then_some(self.stop)
    }

    /// Whether those whom it brought are still getting off.
    pub fn is_unloading(self) -> bool {
        self.unloading_for > 0.0
    }

    pub fn carries(self, lift: &Lift, feet: Vec3) -> bool {
        let offset = (feet - self.deck).abs();
        offset.y <= FOOTING && offset.xz().cmple(lift.size / 2.0).all()
    }

    /// Whether feet at this height may step on and off.
    pub fn is_open_to(self, feet: Vec3) -> bool {
        !self.is_moving && (feet.y - self.deck.y).abs() <= FOOTING
    }

    pub fn name(self) -> &'static str {
        match self.parked_at() {
            Some(Stop::Bottom) => "down",
            Some(Stop::Top) => "up",
            None => "moving",
        }
    }
}
