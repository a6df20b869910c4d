//! Walks up to a resupply point that is in sight, and fills up. It ignores enemies.

use super::{
    State::{GetAmmo, Roam},
    Turn,
};
use crate::bot::Travel;
use crate::rules::RULES;

pub(super) fn run(turn: &mut Turn) {
    let depot = turn.notes().spot;
    let reason = match depot {
        _ if turn.bot.me.ammo == RULES.ammo => "its ammunition is full",
        Some(depot) if turn.bot.draw_ammo(depot, GetAmmo.name()) != Travel::Failed => return,
        _ => "it cannot get to the resupply point",
    };
    turn.notes().spot = None;
    turn.change(Roam, reason);
}
