//! Travels to the assigned point until it comes into sight.

use botscope_trace::phrase;

use super::{
    State::{Capture, Guard},
    Turn, serve_point,
};
use crate::bot::TACTICS;

pub(super) fn run(turn: &mut Turn) {
    let Some(point) = serve_point(turn) else { return };
    if !turn.bot.sees_place(point.centre, TACTICS.approach_range) {
        return;
    }
    if point.state.owner == Some(turn.bot.me.team) {
        turn.change(Guard, phrase!("point {} is in sight, and ours", point.name))
            .rejected(Capture.name(), "the team owns it");
    } else {
        turn.change(Capture, phrase!("point {} is in sight, and not ours", point.name))
            .rejected(Guard.name(), "the team does not own it");
    }
}
