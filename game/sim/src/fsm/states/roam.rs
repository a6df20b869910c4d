//! Sends a bot with no ammunition to resupply, and any other to its point. With neither in reach, it roams.

use botscope_trace::phrase;

use super::{
    State::{FindResupplyPoint, GoToDominationPoint, Roam},
    Turn,
};
use crate::bot::Travel;

/// Metres.
const RANGE: f32 = 8.0;

pub(super) fn run(turn: &mut Turn) {
    let ammo = turn.bot.me.ammo;
    if ammo == 0
        && let Some(depot) = turn.bot.choose_depot(Roam.name())
    {
        turn.notes().spot = Some(depot.at);
        turn.change(FindResupplyPoint, "it has no ammunition")
            .rejected(GoToDominationPoint.name(), "it could not fight for the point");
        return;
    }
    turn.bot.review_task(Roam.name());
    if let Some(point) = turn.bot.assignment() {
        turn.change(GoToDominationPoint, phrase!("it is assigned to point {}", point.name))
            .rejected(FindResupplyPoint.name(), phrase!("ammo {}", ammo));
        return;
    }
    let spot = turn.notes().spot.or_else(|| turn.bot.somewhere_near(turn.bot.here(), RANGE));
    turn.notes().spot = spot.filter(|&spot| turn.bot.go_to(spot, RANGE, Roam.name()) == Travel::Underway);
    turn.bot.keep_watch();
}
