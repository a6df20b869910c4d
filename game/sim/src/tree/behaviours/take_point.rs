//! Goes to the bot's point, and stands on it until it is safely the team's.

use botscope_trace::phrase;

use super::{Behaviour::LookOut, Turn};
use crate::bot::Travel;

pub(super) fn run(turn: &mut Turn) {
    let Some(point) = turn.bot.assignment() else { return turn.fail("it has no point") };
    turn.keep_running(LookOut, "enemies may be on the way");
    match turn.man_post(&point) {
        Travel::Arrived if point.state.is_safe_for(turn.bot.me.team) => {
            turn.succeed(phrase!("point {} is ours", point.name));
        }
        Travel::Failed => turn.fail(phrase!("it cannot get to point {}", point.name)),
        _ => {}
    }
}
