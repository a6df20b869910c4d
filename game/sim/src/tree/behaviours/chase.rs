//! Runs to where the enemy was last noticed. If the trail goes cold, Return To Task replaces the fight.

use botscope_trace::phrase;

use super::{Behaviour::ReturnToTask, Turn};
use crate::bot::Travel;

/// Seconds.
const LONGEST: f32 = 3.0;
/// Metres.
const NEAR_ENOUGH: f32 = 2.0;

pub(super) fn run(turn: &mut Turn) {
    let Some(enemy) = turn.bot.opponent() else { return turn.fail("there is no enemy") };
    if enemy.is_in_sight() {
        return turn.succeed(phrase!("it sees {bot}", enemy.slot.id()));
    }
    let spot = *turn.notes().spot.get_or_insert(enemy.position);
    if turn.age() > LONGEST || turn.go_to(spot, NEAR_ENOUGH) != Travel::Underway {
        turn.replace_parent(ReturnToTask, phrase!("it has lost {bot}", enemy.slot.id()));
    }
}
