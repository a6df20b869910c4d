//! Stands on a point that the team owns, and watches for enemies.

use botscope_trace::phrase;

use super::{State::Capture, Turn, serve_point};

pub(super) fn run(turn: &mut Turn) {
    let team = turn.bot.me.team;
    if let Some(point) = serve_point(turn).filter(|point| point.state.owner != Some(team)) {
        turn.change(Capture, phrase!("the enemy has taken point {}", point.name));
    }
}
