//! Moves a body as its input asks, as far as the level and other bodies allow.

use std::f32::consts::FRAC_PI_2;

use botscope_world::{Level, Stance};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::character::Contacts;
use super::{Character, Fixtures, Input, RULES};
use crate::clock::{TICK, Tick};
use crate::space::{offset, wrap};

/// Forgives rounding when sliding round a body, in metres a second.
const GRAZE: f32 = 0.05;

pub(super) fn turn(me: &mut Character, input: &Input) {
    let swing = wrap(input.yaw - me.yaw).abs();
    let is_steady = input.aim && swing <= RULES.steady_turn_rate * TICK;
    me.aimed = if is_steady { (me.aimed + TICK).min(RULES.aim_time) } else { 0.0 };
    me.yaw = wrap(input.yaw);
    me.pitch = input.pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
}

/// Bodies block each other and never push: only its own legs move a character.
pub(super) fn walk<'a>(
    me: &mut Character,
    input: &Input,
    others: impl Iterator<Item = &'a Character> + Clone,
    level: &Level,
    fixtures: &Fixtures,
    now: Tick,
) {
    let top_speed = if me.stance.crouched { RULES.crouch_speed } else { RULES.run_speed };
    let wish = input.velocity.clamp_length_max(top_speed);
    let mut velocity = me.velocity.xz().move_towards(wish, RULES.acceleration * TICK);
    me.contacts = Contacts::default();
    if !input.velocity.is_finite() {
        // As in any engine, it spreads to the position, and from there nothing is in reach.
        (me.stance.position, me.velocity, me.grounded_at) = (Vec3::NAN, Vec3::NAN, now);
        return;
    }
    let lift = fixtures.lift_under(level, me.position());
    let is_at_rest = velocity == Vec2::ZERO && lift.is_none();
    if is_at_rest && input.crouch == me.stance.crouched && !me.stance.is_falling() {
        (me.velocity, me.grounded_at) = (Vec3::ZERO, now);
        return;
    }

    let (from, width) = (me.position(), 2.0 * level.body().radius);
    let excess = |velocity: Vec2, other: &Character| {
        let (towards, distance) = offset(from, other.position()).normalize_and_length();
        (towards, velocity.dot(towards) - (distance - width).max(0.0) / TICK)
    };
    for other in others.clone() {
        let (towards, too_fast) = excess(velocity, other);
        if too_fast > 0.0 {
            velocity -= towards * too_fast;
            me.contacts.body = Some((other.slot, -towards));
        }
    }
    if me.contacts.body.is_some() && others.into_iter().any(|other| excess(velocity, other).1 > GRAZE) {
        // Sliding off one body leads into another.
        velocity = Vec2::ZERO;
    }

    if let Some(lift) = lift.filter(|&lift| fixtures.lifts[lift].parked_at().is_none()) {
        let position = fixtures.ride(level, lift, from, velocity);
        me.stance = Stance { position, fall_speed: 0.0, crouched: input.crouch };
    } else {
        me.contacts.fixture = fixtures.hold_back(level, from, &mut velocity);
        let step = level.step(level.body(), me.stance, velocity, input.crouch, TICK);
        for (contact, refusal) in me.contacts.level.iter_mut().zip(step.refusals()) {
            *contact = Some(refusal);
        }
        me.stance = step.stance;
        settle_on_lift(me, level, fixtures);
    }
    me.velocity = (me.position() - from) / TICK;
    if !me.stance.is_falling() {
        me.grounded_at = now;
    }
}

/// A deck is a floor that the level's own movement knows nothing of.
pub(super) fn settle_on_lift(me: &mut Character, level: &Level, fixtures: &Fixtures) {
    if let Some(lift) = fixtures.lift_under(level, me.position()) {
        (me.stance.position.y, me.stance.fall_speed) = (fixtures.lifts[lift].deck.y, 0.0);
    }
}
