//! Walks up to a resupply point that is in sight, and fills up. It ignores enemies.

use super::{ROAM, State, Turn};
use crate::bot::Travel;
use crate::rules::RULES;

pub(super) static GET_AMMO: State = State { name: "GetAmmo", exits: &[&ROAM], run };

fn run(turn: &mut Turn) {
    let depot = turn.notes().spot;
    let reason = match depot {
        _ if turn.bot.me.ammo == RULES.ammo => "its ammunition is full",
        Some(depot) if turn.bot.draw_ammo(depot, GET_AMMO.name) != Travel::Failed => return,
        _ => "it cannot get to the resupply point",
    };
    turn.notes().spot = None;
    turn.change(&ROAM, reason);
}
