//! What a bot does in each state, with a file for each.

mod attack;
mod capture;
mod find_resupply_point;
mod get_ammo;
mod go_to_domination_point;
mod guard;
mod roam;
mod serve_point;
mod start;

use serve_point::serve_point;

use super::{State, Turn};

pub(super) fn run(turn: &mut Turn) {
    match turn.machine.state {
        State::Start => start::run(turn),
        State::Roam => roam::run(turn),
        State::GoToDominationPoint => go_to_domination_point::run(turn),
        State::Capture => capture::run(turn),
        State::Guard => guard::run(turn),
        State::Attack => attack::run(turn),
        State::FindResupplyPoint => find_resupply_point::run(turn),
        State::GetAmmo => get_ammo::run(turn),
    }
}
