//! One file for each state. They name each other, since each knows where it may lead.

mod attack;
mod capture;
mod find_resupply_point;
mod get_ammo;
mod go_to_domination_point;
mod guard;
mod roam;
mod serve_point;
mod start;

use attack::ATTACK;
use capture::CAPTURE;
use find_resupply_point::FIND_RESUPPLY_POINT;
use get_ammo::GET_AMMO;
use go_to_domination_point::GO_TO_DOMINATION_POINT;
use guard::GUARD;
use roam::ROAM;
use serve_point::serve_point;
pub(super) use start::START;

use super::{State, Turn};

/// The first state first.
pub(super) static ALL: [&State; 8] =
    [&START, &ROAM, &GO_TO_DOMINATION_POINT, &CAPTURE, &GUARD, &ATTACK, &FIND_RESUPPLY_POINT, &GET_AMMO];
