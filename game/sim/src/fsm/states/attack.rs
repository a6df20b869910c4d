//! Fights one enemy after another, firing only when a hit is likely enough.

use botscope_trace::phrase;

use super::{
    State::{Attack, GoToDominationPoint, Roam},
    Turn,
};
use crate::bot::{Context, Motion, Percept, TACTICS};
use crate::space::{heading, lift};

/// With a worse chance than this of a hit from where it stands, it closes in until it has a good one.
const POOR_SHOT: f32 = 0.55;
const GOOD_SHOT: f32 = 0.65;
/// A wounded bot backs away from an enemy within this many metres, where a running shot still hits.
const TOO_CLOSE: f32 = 5.0;
/// Metres of ground that must be clear for it to move.
const STRIDE: f32 = 2.0;

pub(super) fn run(turn: &mut Turn) {
    let now = turn.bot.now;
    match turn.bot.opponent() {
        _ if turn.bot.me.ammo == 0 => {
            turn.change(Roam, "it has fired its last round");
        }
        None => {
            turn.change(GoToDominationPoint, "the enemy is dead or far off");
        }
        Some(enemy) if now.since(enemy.seen_at) > TACTICS.lost_after => {
            turn.change(GoToDominationPoint, phrase!("it has lost sight of {bot}", enemy.slot.id()));
        }
        Some(enemy) => {
            turn.bot.engage(&enemy, TACTICS.least_accuracy, Attack.name());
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
    let objection = |objections: [(bool, &'static str); 2], metres: f32| {
        let found = objections.into_iter().find(|(applies, _)| *applies).map(|(_, why)| why);
        found.or_else(|| (!is_clear(metres)).then_some("the ground that way is not clear"))
    };
    let needed = (bot.is_needed_here(), "it must stay on the point");
    let is_in_danger = bot.me.health < TACTICS.low_health && range < TOO_CLOSE;
    let enough = if bot.last_motion == Motion::Pursue { GOOD_SHOT } else { POOR_SHOT };
    let not_pursue = objection([needed, (chance >= enough, "it has a fair shot from here")], STRIDE);
    let not_evade = objection([needed, (!is_in_danger, "it is fit, or the enemy is not close")], -STRIDE);

    let (motion, chosen, reason, value) = match (not_pursue, not_evade) {
        (None, _) => (Motion::Pursue, "pursue", "the best chance of a hit from here is {}", chance),
        (_, None) => (Motion::Evade, "evade", "it is wounded, and the enemy is {} m away", range),
        _ => (Motion::Stand, "stand", "standing still, the chance of a hit is {}", chance),
    };
    bot.orders.motion = motion;
    if motion == bot.last_motion {
        return;
    }
    let mut choice = bot.log.decision("choice", Attack.name());
    choice.chosen(chosen).reason(phrase!(reason, value));
    let not_stand = (motion != Motion::Stand).then_some("it would do worse where it is");
    for (option, why_not) in [("pursue", not_pursue), ("evade", not_evade), ("stand", not_stand)] {
        if let Some(why_not) = why_not {
            choice.rejected(option, why_not);
        }
    }
}
