//! Crouches out of sight until its wounds have healed, or it is found.

use botscope_trace::phrase;

use super::Turn;
use crate::bot::TACTICS;
use crate::rules::RULES;

/// Seconds that it takes to get down.
const SETTLE: f32 = 0.2;
/// The share of its health with which it comes out.
const FIT: f32 = 0.75;

pub(super) fn run(turn: &mut Turn) {
    let health = turn.bot.me.health;
    match turn.bot.threat(TACTICS.engage_range) {
        Some(enemy) if turn.age() > SETTLE => turn.fail(phrase!("{bot} has found it", enemy.slot.id())),
        _ if health >= FIT * RULES.health => turn.succeed(phrase!("health {}", health.round())),
        _ => (turn.bot.orders.crouch, turn.bot.orders.hold) = (true, Some("hide")),
    }
}
