//! What each behaviour does, with a file for each.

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

use super::{Behaviour, Ending, Turn};

pub(super) fn run(behaviour: Behaviour, turn: &mut Turn) {
    match behaviour {
        Behaviour::Chase => chase::run(turn),
        Behaviour::ChoosePosition => choose_position::run(turn),
        Behaviour::Combat => combat::run(turn),
        Behaviour::Dart => dart::run(turn),
        Behaviour::Evade => evade::run(turn),
        Behaviour::FindSomethingToDo => find_something_to_do::run(turn),
        Behaviour::Follow => follow::run(turn),
        Behaviour::Guard => guard::run(turn),
        Behaviour::Hide => hide::run(turn),
        Behaviour::LookOut => look_out::run(turn),
        Behaviour::Resupply => resupply::run(turn),
        Behaviour::ReturnToTask => return_to_task::run(turn),
        Behaviour::Shoot => shoot::run(turn),
        Behaviour::TakeCover => take_cover::run(turn),
        Behaviour::TakePoint => take_point::run(turn),
        Behaviour::Wander => wander::run(turn),
    }
}
