//! One file for each behaviour.

mod chase;
mod choose_position;
mod combat;
mod dart;
mod evade;
mod find_something_to_do;
mod follow;
mod guard;
mod hide;
mod look_out;
mod resupply;
mod return_to_task;
mod shoot;
mod take_cover;
mod take_point;
mod wander;

use chase::CHASE;
use choose_position::CHOOSE_POSITION;
use combat::COMBAT;
use dart::DART;
use evade::EVADE;
pub(super) use find_something_to_do::FIND_SOMETHING_TO_DO;
use follow::FOLLOW;
use guard::GUARD;
use hide::HIDE;
use look_out::LOOK_OUT;
use resupply::RESUPPLY;
use return_to_task::RETURN_TO_TASK;
use shoot::SHOOT;
use take_cover::TAKE_COVER;
use take_point::TAKE_POINT;
use wander::WANDER;

use super::{Behaviour, Ending, Turn};

/// Whether a behaviour only uses the eyes and hands, beside another that uses the legs.
pub(super) fn is_on_the_side(behaviour: &Behaviour) -> bool {
    behaviour == &LOOK_OUT || behaviour == &SHOOT
}
