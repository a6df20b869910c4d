//! Where a bot begins, and waits while it is dead.

use super::{ROAM, State, Turn};

pub(crate) static START: State = State { name: "Start", exits: &[&ROAM], run };

fn run(turn: &mut Turn) {
    turn.notes().spot = None;
    turn.change(&ROAM, "it is alive");
}
