//! Looks about while the legs do something else, and turns its parent into Combat on seeing an enemy.

use botscope_trace::phrase;

use super::{Behaviour::Combat, Turn};
use crate::bot::TACTICS;

pub(super) fn run(turn: &mut Turn) {
    match turn.bot.threat(TACTICS.engage_range).filter(|_| turn.bot.me.ammo > 0) {
        Some(enemy) => {
            let range = turn.bot.range_to(enemy.position).round();
            turn.replace_parent(Combat, phrase!("it sees {bot} at {} m", enemy.slot.id(), range));
        }
        None => turn.bot.keep_watch(),
    }
}
