//! What a brain asks of its bot until it next thinks.

use glam::Vec3;

use crate::rules::Slot;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Motion {
    #[default]
    Stand,
    /// Follow a route from the path finder.
    GoTo(Vec3),
    /// Steer for where the target is going to be.
    Pursue,
    /// Steer away from where the target is going to be.
    Evade,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Look {
    /// Where it goes.
    #[default]
    Ahead,
    /// From side to side: a little on the move, and all round when standing.
    Around,
    At(Vec3),
    /// Along its weapon, at the target.
    Aim,
}

/// Each thought starts from blank orders, so nothing lingers from a behaviour that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orders {
    pub motion: Motion,
    pub walk: bool,
    pub crouch: bool,
    /// Why it stands still on purpose.
    pub hold: Option<&'static str>,
    pub look: Look,
    pub target: Option<Slot>,
    /// Fire whenever the weapon points at the target.
    pub fire: bool,
}

impl Orders {
    pub fn goal(&self) -> Option<Vec3> {
        match self.motion {
            Motion::GoTo(goal) => Some(goal),
            _ => None,
        }
    }
}
