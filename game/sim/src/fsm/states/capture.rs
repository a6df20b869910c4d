//! Walks onto a point that is in sight, and stands there until it is the team's.

use botscope_trace::phrase;

use super::{ATTACK, GO_TO_DOMINATION_POINT, GUARD, ROAM, State, Turn, serve_point};
use crate::bot::TACTICS;
use crate::rules::RULES;

pub(super) static CAPTURE: State =
    State { name: "Capture", exits: &[&ATTACK, &GUARD, &GO_TO_DOMINATION_POINT, &ROAM], run };

fn run(turn: &mut Turn) {
    let Some(point) = serve_point(turn) else { return };
    let now = turn.bot.now;
    if turn.bot.sees_place(point.centre, RULES.sight_range) {
        turn.notes().seen_at = now;
    }
    if point.state.owner == Some(turn.bot.me.team) {
        turn.change(&GUARD, phrase!("point {} is ours", point.name));
    } else if now.since(turn.notes().seen_at) > TACTICS.lost_after {
        turn.change(&GO_TO_DOMINATION_POINT, phrase!("it has lost sight of point {}", point.name));
    }
}
