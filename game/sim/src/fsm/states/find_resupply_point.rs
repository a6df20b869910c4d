//! Travels to the chosen resupply point until it comes into sight. It ignores enemies.

use super::{GET_AMMO, ROAM, State, Turn};
use crate::bot::{TACTICS, Travel};

pub(super) static FIND_RESUPPLY_POINT: State =
    State { name: "FindResupplyPoint", exits: &[&GET_AMMO, &ROAM], run };

fn run(turn: &mut Turn) {
    let depot = turn.notes().spot;
    match depot.filter(|&depot| turn.bot.draw_ammo(depot, FIND_RESUPPLY_POINT.name) != Travel::Failed) {
        Some(depot) if turn.bot.sees_place(depot, TACTICS.approach_range) => {
            turn.change(&GET_AMMO, "the resupply point is in sight");
        }
        Some(_) => {}
        None => {
            turn.notes().spot = None;
            turn.change(&ROAM, "it cannot get to the resupply point");
        }
    }
}
