//! Fights one enemy after another, firing only when a hit is likely enough.

use botscope_trace::phrase;

use super::{GO_TO_DOMINATION_POINT, ROAM, State, Turn};
use crate::bot::{Context, Motion, Percept, TACTICS};
use crate::space::{heading, lift};

pub(super) static ATTACK: State = State { name: "Attack", exits: &[&GO_TO_DOMINATION_POINT, &ROAM], run };

/// With a worse chance than this of a hit from where it stands, it closes in.
const POOR_SHOT: f32 = 0.45;
/// A wounded bot backs away from an enemy within this many metres, where a running shot still hits.
const TOO_CLOSE: f32 = 5.0;

fn run(turn: &mut Turn) {
    let now = turn.bot.now;
    match turn.bot.opponent() {
        _ if turn.bot.me.ammo == 0 => {
            turn.change(&ROAM, "it has fired its last round");
        }
        None => {
            turn.change(&GO_TO_DOMINATION_POINT, "the enemy is dead or far off");
        }
        Some(enemy) if now.since(enemy.seen_at) > TACTICS.lost_after => {
            turn.change(&GO_TO_DOMINATION_POINT, phrase!("it has lost sight of {bot}", enemy.slot.id()));
        }
        Some(enemy) => {
            turn.bot.engage(&enemy, TACTICS.least_accuracy, ATTACK.name);
            manoeuvre(turn.bot, &enemy);
        }
    }
}

/// It steers without a path, so it moves only over ground that it can cross in a straight line.
fn manoeuvre(bot: &mut Context, enemy: &Percept) {
    let (here, chance, range) = (bot.here(), bot.best_accuracy(enemy), bot.range_to(enemy.position));
    let is_clear = |metres: f32| {
        bot.level().navmesh().walks_straight(here, here + lift(heading(here, enemy.position) * metres))
    };
    let (motion, chosen, reason, value) = if bot.is_needed_here() {
        (Motion::Stand, "stand", "it must stay on the point; the best chance of a hit is {}", chance)
    } else if chance < POOR_SHOT && is_clear(2.0) {
        (Motion::Pursue, "pursue", "the best chance of a hit from here is {}", chance)
    } else if bot.me.health < TACTICS.low_health && range < TOO_CLOSE && is_clear(-2.0) {
        (Motion::Evade, "evade", "it is wounded, and the enemy is {} m away", range)
    } else {
        (Motion::Stand, "stand", "standing still, the chance of a hit is {}", chance)
    };
    bot.orders.motion = motion;
    if motion != bot.last_motion {
        bot.log.decision("choice", ATTACK.name).chosen(chosen).reason(phrase!(reason, value));
    }
}
