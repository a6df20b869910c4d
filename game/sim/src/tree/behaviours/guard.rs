//! Stands watch for a while on a point that the team owns.

use botscope_trace::phrase;

use super::{Behaviour::LookOut, Turn};
use crate::bot::Travel;

/// The shortest and longest watch, in seconds.
const WATCH: (f32, f32) = (4.0, 9.0);

pub(super) fn run(turn: &mut Turn) {
    let team = turn.bot.me.team;
    let Some(point) = turn.bot.assignment().filter(|point| point.state.is_safe_for(team)) else {
        return turn.fail("the enemy is taking the point");
    };
    turn.keep_running(LookOut, "that is what a guard is for");
    let watch = turn.bot.dice.between(WATCH.0, WATCH.1);
    match turn.man_post(&point) {
        Travel::Arrived if turn.has_waited(watch) => {
            turn.succeed(phrase!("nobody came to point {}", point.name))
        }
        Travel::Failed => turn.fail(phrase!("it cannot get to point {}", point.name)),
        _ => {}
    }
}
