//! Aims at the best target and fires when a hit is likely enough, whatever the legs are doing.

use super::{Behaviour::Resupply, Turn};
use crate::bot::TACTICS;

pub(super) fn run(turn: &mut Turn) {
    if turn.bot.me.ammo == 0 {
        return turn.replace_parent(Resupply, "it has fired its last round");
    }
    match turn.bot.opponent() {
        Some(enemy) => turn.act(|bot, node| bot.engage(&enemy, TACTICS.least_accuracy, node)),
        None => turn.bot.keep_watch(),
    }
}
