//! Turns a bot's head smoothly, and pulls the trigger when the weapon is on the target.

use botscope_world::Body;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::PILOTING;
use super::orders::{Look, Orders};
use super::senses::Percept;
use crate::clock::{TICK, Tick};
use crate::rules::{Character, Input};
use crate::space::{wrap, yaw_of};

/// Radians to each side that a bot glances on the move.
const GLANCE: f32 = 0.45;
/// Radians a second: the pace of those glances, and of the turn of a bot that stands and looks round.
const SCAN_RATE: f32 = 1.6;

/// The input that looks and fires as ordered. It leaves the legs to the pilot.
pub(super) fn look(
    me: &Character,
    orders: &Orders,
    target: Option<&Percept>,
    want: Vec2,
    body: &Body,
    now: Tick,
) -> Input {
    let towards = |point: Vec3| {
        let line = point - me.eyes(body);
        (yaw_of(line.xz()), libm::atan2f(line.y, line.xz().length()))
    };
    let target = target.filter(|_| orders.look == Look::Aim);
    let (yaw, pitch) = match (target, orders.look, want != Vec2::ZERO) {
        (Some(target), ..) => towards(target.lead(now)),
        (_, Look::At(point), _) => towards(point),
        (_, Look::Around, true) => {
            let phase = now.since(Tick::default()) * SCAN_RATE + me.slot.0 as f32;
            (yaw_of(want) + GLANCE * libm::sinf(phase), 0.0)
        }
        (_, Look::Around, false) => (me.yaw + SCAN_RATE * TICK, 0.0),
        (.., true) => (yaw_of(want), 0.0),
        (.., false) => (me.yaw, 0.0),
    };
    let error = Vec2::new(wrap(yaw - me.yaw), pitch - me.pitch);
    // Easing never catches up with a runner, so the last small part of a turn is made in full.
    let fine = 0.3 * PILOTING.turn_rate * TICK;
    let turn = error
        .clamp_length_max((error.length() * PILOTING.turn_easing).clamp(fine, PILOTING.turn_rate * TICK));
    let is_on =
        |target: &Percept| (error - turn).length() * target.position.distance(me.position()) < body.radius;
    Input {
        velocity: Vec2::ZERO,
        yaw: me.yaw + turn.x,
        pitch: me.pitch + turn.y,
        crouch: orders.crouch,
        aim: target.is_some(),
        fire: orders.fire && target.is_some_and(|target| target.is_in_sight() && is_on(target)),
    }
}
