//! Travels to the assigned point until it comes into sight.

use botscope_trace::phrase;

use super::{ATTACK, CAPTURE, GUARD, ROAM, State, Turn, serve_point};
use crate::bot::TACTICS;

pub(super) static GO_TO_DOMINATION_POINT: State =
    State { name: "GoToDominationPoint", exits: &[&ATTACK, &CAPTURE, &GUARD, &ROAM], run };

fn run(turn: &mut Turn) {
    let Some(point) = serve_point(turn) else { return };
    if !turn.bot.sees_place(point.centre, TACTICS.approach_range) {
        return;
    }
    if point.state.owner == Some(turn.bot.me.team) {
        turn.change(&GUARD, phrase!("point {} is in sight, and ours", point.name))
            .rejected(CAPTURE.name, "the team owns it");
    } else {
        turn.change(&CAPTURE, phrase!("point {} is in sight, and not ours", point.name))
            .rejected(GUARD.name, "the team does not own it");
    }
}
