//! Finds the way back to the bot's point after a fight has drawn it off.

use botscope_trace::phrase;

use super::{Behaviour::LookOut, Turn};
use crate::bot::TACTICS;
use crate::space::within;

pub(super) fn run(turn: &mut Turn) {
    let Some(point) = turn.bot.assignment() else { return turn.fail("it has no point") };
    if within(turn.bot.here(), point.centre, TACTICS.approach_range) {
        return turn.succeed(phrase!("it is back at point {}", point.name));
    }
    turn.keep_running(LookOut, "the enemy may come back");
    let travel = turn.man_post(&point);
    turn.end_with_journey(travel, "it is back at its post");
}
