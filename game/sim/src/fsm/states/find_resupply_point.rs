//! Travels to the chosen resupply point until it comes into sight. It ignores enemies.

use super::{
    State::{FindResupplyPoint, GetAmmo, Roam},
    Turn,
};
use crate::bot::{TACTICS, Travel};

pub(super) fn run(turn: &mut Turn) {
    let depot = turn.notes().spot;
    match depot.filter(|&depot| turn.bot.draw_ammo(depot, FindResupplyPoint.name()) != Travel::Failed) {
        Some(depot) if turn.bot.sees_place(depot, TACTICS.approach_range) => {
            turn.change(GetAmmo, "the resupply point is in sight");
        }
        Some(_) => {}
        None => {
            turn.notes().spot = None;
            turn.change(Roam, "it cannot get to the resupply point");
        }
    }
}
