//! Where a bot begins, and waits while it is dead.

use super::{State::Roam, Turn};

pub(super) fn run(turn: &mut Turn) {
    turn.notes().spot = None;
    turn.change(Roam, "it is alive");
}
