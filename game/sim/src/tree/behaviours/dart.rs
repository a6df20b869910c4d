//! Fights in the open: stands for a burst, then darts to one side. Without a shot, it jostles for one.

use glam::Vec3;

use super::Turn;
use crate::bot::{Context, PILOTING, Percept, Travel};
use crate::rules::RULES;
use crate::space::{heading, lift, within};

/// The shortest and longest stand, in seconds.
const STAND: (f32, f32) = (1.5, 2.5);
/// Metres.
const LENGTH: f32 = 1.5;

pub(super) fn run(turn: &mut Turn) {
    let Some(enemy) = turn.bot.opponent() else { return turn.fail("there is no enemy") };
    if let Some(spot) = turn.notes().spot {
        let is_stalled = turn.bot.navigator.stalled(turn.bot.now) > PILOTING.sidestep_after;
        let travel = if is_stalled { Travel::Failed } else { turn.go_to(spot, LENGTH) };
        return turn.end_with_journey(travel, "it has a new place to fire from");
    }
    let stand = turn.bot.dice.between(STAND.0, STAND.1);
    if !turn.has_waited(stand) && (enemy.is_in_sight() || turn.age() == 0.0) {
        return;
    }
    let Some(spot) = opening(turn.bot, &enemy) else { return turn.fail("there is no shot from either side") };
    turn.notes().spot = Some(spot);
    let (reason, why_not_stand) = if enemy.is_in_sight() {
        ("it has stood in one place long enough", "the enemy has had time to aim")
    } else {
        ("it has no shot from here", "the enemy is out of sight")
    };
    turn.choice().chosen("step aside").reason(reason).rejected("stand", why_not_stand);
    turn.go_to(spot, LENGTH);
}

/// A place to one side from which the enemy is in sight, and which does not give up the point.
fn opening(bot: &mut Context, enemy: &Percept) -> Option<Vec3> {
    let (level, here) = (bot.level(), bot.here());
    let side = heading(here, enemy.position).perp() * LENGTH.copysign(bot.dice.between(-1.0, 1.0));
    let ring = bot.assignment().filter(|_| bot.is_needed_here()).map(|point| point.centre);
    [side, -side].into_iter().find_map(|side| {
        let spot = level.navmesh().locate(here + lift(side))?.position;
        let will_do = ring.is_none_or(|centre| within(spot, centre, RULES.point_radius))
            && !within(spot, here, 2.0 * PILOTING.arrive_radius)
            && level.navmesh().walks_straight(here, spot)
            && bot.senses.rays.sees(level, spot + Vec3::Y * level.body().eye_height(false), enemy.eyes)?;
        will_do.then_some(spot)
    })
}
