//! Walks onto a point that is in sight, and stands there until it is the team's.

use botscope_trace::phrase;

use super::{
    State::{GoToDominationPoint, Guard},
    Turn, serve_point,
};
use crate::bot::TACTICS;
use crate::rules::RULES;

pub(super) fn run(turn: &mut Turn) {
    let Some(point) = serve_point(turn) else { return };
    let now = turn.bot.now;
    if turn.bot.sees_place(point.centre, RULES.sight_range) {
        turn.notes().seen_at = now;
    }
    if point.state.owner == Some(turn.bot.me.team) {
        turn.change(Guard, phrase!("point {} is ours", point.name));
    } else if now.since(turn.notes().seen_at) > TACTICS.lost_after {
        turn.change(GoToDominationPoint, phrase!("it has lost sight of point {}", point.name));
    }
}
