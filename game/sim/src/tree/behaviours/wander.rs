//! Strolls to somewhere near its point, or near itself if it has none, looking out as it goes.

use super::{Behaviour::LookOut, Turn};

/// Metres.
const RANGE: f32 = 6.0;

pub(super) fn run(turn: &mut Turn) {
    let point = turn.bot.assignment();
    if point.is_some_and(|point| !point.state.is_safe_for(turn.bot.me.team)) {
        return turn.fail("its point needs it");
    }
    let centre = point.map_or(turn.bot.here(), |point| point.centre);
    let Some(spot) = turn.notes().spot.or_else(|| turn.bot.somewhere_near(centre, RANGE)) else {
        return turn.fail("there is no room to wander");
    };
    turn.notes().spot = Some(spot);
    turn.keep_running(LookOut, "it looks about as it wanders");
    turn.bot.orders.walk = true;
    let travel = turn.go_to(spot, RANGE);
    turn.end_with_journey(travel, "it has had its stroll");
}
