//! Shots: where they go, and how likely they are to hit.

use botscope_world::{Body, Level};
use glam::{Vec3, Vec3Swizzles};

use super::{Character, Fixtures, RULES, Slot};
use crate::dice::Dice;
use crate::space::{direction, offset};

pub(super) struct Shot {
    pub from: Vec3,
    pub to: Vec3,
    pub victim: Option<Slot>,
}

/// How far a shot may stray to each side and up or down, in radians.
fn spread(speed: f32, aimed: f32) -> f32 {
    RULES.spread
        + RULES.spread_running * speed / RULES.run_speed
        + RULES.spread_hurried * (1.0 - aimed / RULES.aim_time)
}

/// The chance that a well-pointed shot hits a standing body `range` metres away, from a shooter that
/// moves at `speed` and has aimed for `aimed` seconds.
pub(crate) fn accuracy(body: &Body, range: f32, speed: f32, aimed: f32) -> f32 {
    let stray = range * spread(speed, aimed);
    (body.radius / stray).min(1.0) * (body.height / 2.0 / stray).min(1.0)
}

/// Shots pass through teammates.
pub(super) fn fire(
    shooter: &Character,
    enemies: &[Character],
    level: &Level,
    fixtures: &Fixtures,
    dice: &mut Dice,
) -> Shot {
    let spread = spread(shooter.speed(), shooter.aimed);
    let mut stray = || dice.between(-spread, spread);
    let (from, line) =
        (shooter.eyes(level.body()), direction(shooter.yaw + stray(), shooter.pitch + stray()));
    let struck = enemies
        .iter()
        .filter(|enemy| enemy.is_alive())
        .filter_map(|enemy| Some((range_to(enemy, level.body(), from, line)?, enemy.slot)))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let to = from + line * struck.map_or(RULES.shot_range, |(range, _)| range);
    let wall = level.cast(from, to).map(|wall| wall.point);
    match fixtures.cast(level, from, wall.unwrap_or(to)).or(wall) {
        Some(to) => Shot { from, to, victim: None },
        None => Shot { from, to, victim: struck.map(|(_, slot)| slot) },
    }
}

/// How far along a line it passes through a body, if it does.
fn range_to(target: &Character, body: &Body, from: Vec3, line: Vec3) -> Option<f32> {
    let (across, flat) = (offset(from, target.position()), line.xz());
    let range = across.dot(flat) / flat.length_squared();
    let height = from.y + line.y * range - target.position().y;
    let is_hit = (0.0..=RULES.shot_range).contains(&range)
        && across.distance(flat * range) <= body.radius
        && (0.0..=body.stature(target.stance.crouched)).contains(&height);
    is_hit.then_some(range)
}
