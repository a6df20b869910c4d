//! Runs to the nearest resupply point and fills up.

use botscope_trace::phrase;

use super::Turn;
use crate::bot::Travel;
use crate::rules::RULES;

pub(super) fn run(turn: &mut Turn) {
    if turn.bot.me.ammo == RULES.ammo {
        return turn.succeed(phrase!("ammo {}", RULES.ammo));
    }
    let depot = turn.notes().spot.or_else(|| turn.act(|bot, node| Some(bot.choose_depot(node)?.at)));
    turn.notes().spot = depot;
    if depot.is_none_or(|depot| turn.act(|bot, node| bot.draw_ammo(depot, node)) == Travel::Failed) {
        turn.fail("it cannot get to a resupply point");
    }
}
