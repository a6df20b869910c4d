//! One file for each state, and the checks that several share.

mod attack;
mod capture;
mod find_resupply_point;
mod get_ammo;
mod go_to_domination_point;
mod guard;
mod roam;
mod start;

use botscope_trace::phrase;

use attack::ATTACK;
use capture::CAPTURE;
use find_resupply_point::FIND_RESUPPLY_POINT;
use get_ammo::GET_AMMO;
use go_to_domination_point::GO_TO_DOMINATION_POINT;
use guard::GUARD;
use roam::ROAM;
pub(super) use start::START;

use super::{State, Turn};
use crate::bot::{Assignment, TACTICS, Travel};

/// The first state first.
pub(super) static ALL: [&State; 8] =
    [&START, &ROAM, &GO_TO_DOMINATION_POINT, &CAPTURE, &GUARD, &ATTACK, &FIND_RESUPPLY_POINT, &GET_AMMO];

/// The work of the three states that serve a point: watch for enemies, heed a new assignment, and make
/// for the bot's post. Returns the point, unless one of those has changed the state.
fn serve_point<'b>(turn: &mut Turn<'_, 'b>) -> Option<Assignment<'b>> {
    let state = turn.machine.state.name;
    if let Some(enemy) = turn.bot.threat(TACTICS.engage_range).filter(|_| turn.bot.me.ammo > 0) {
        let range = turn.bot.range_to(enemy.position).round();
        turn.change(
            &ATTACK,
            phrase!("{bot} is {} m away, within {} m", enemy.slot.id(), range, TACTICS.engage_range),
        )
        .rejected(state, "it would be shot in the back");
        return None;
    }
    let is_reassigned = turn.bot.review_task(state);
    let Some(point) = turn.bot.assignment().filter(|_| !is_reassigned) else {
        turn.change(&ROAM, "it has been reassigned");
        return None;
    };
    if turn.bot.man_post(&point, state) == Travel::Failed {
        turn.change(&ROAM, phrase!("it cannot get to point {}", point.name));
        return None;
    }
    turn.bot.keep_watch();
    Some(point)
}
