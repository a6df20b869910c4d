//! Sends a bot with no ammunition to resupply, and any other to its point. With neither in reach, it roams.

use botscope_trace::phrase;

use super::{FIND_RESUPPLY_POINT, GO_TO_DOMINATION_POINT, State, Turn};
use crate::bot::Travel;

pub(super) static ROAM: State =
    State { name: "Roam", exits: &[&FIND_RESUPPLY_POINT, &GO_TO_DOMINATION_POINT], run };

/// Metres.
const RANGE: f32 = 8.0;

fn run(turn: &mut Turn) {
    let ammo = turn.bot.me.ammo;
    if ammo == 0
        && let Some(depot) = turn.bot.choose_depot(ROAM.name)
    {
        turn.notes().spot = Some(depot.at);
        turn.change(&FIND_RESUPPLY_POINT, "it has no ammunition")
            .rejected(GO_TO_DOMINATION_POINT.name, "it could not fight for the point");
        return;
    }
    turn.bot.review_task(ROAM.name);
    if let Some(point) = turn.bot.assignment() {
        turn.change(&GO_TO_DOMINATION_POINT, phrase!("it is assigned to point {}", point.name))
            .rejected(FIND_RESUPPLY_POINT.name, phrase!("ammo {}", ammo));
        return;
    }
    let spot = turn.notes().spot.or_else(|| turn.bot.somewhere_near(turn.bot.here(), RANGE));
    turn.notes().spot = spot.filter(|&spot| turn.bot.go_to(spot, RANGE, ROAM.name) == Travel::Underway);
    turn.bot.keep_watch();
}
