//! Defects to plant, one for each way of getting stuck, and the game's own record of who got stuck.
//!
//! A defect changes the level or what the AI does. The trace shows its effects and never names it.

mod defect;
mod hang;
mod placing;
mod script;
mod witness;

use std::fmt;
use std::str::FromStr;

use botscope_world::Level;

pub(crate) use defect::Defect;
pub(crate) use placing::plant;
pub use witness::Episode;
pub(crate) use witness::Witness;

use crate::UnknownName;
use crate::names::find_by_name;

/// A defect, named for the cause that it should be diagnosed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fault {
    /// Path following skips ahead without checking that the way is clear.
    Snagged,
    /// A passage is lowered, or given a high step, after the navmesh was baked.
    NavmeshMismatch,
    /// A guard is posted in a passage, and nobody there gives way or goes round.
    Jam,
    /// A danger zone pushes bots back as hard as their path pulls.
    ForcesCancel,
    /// The turn rate is too low to reach a rally point beside the route.
    Orbit,
    /// A step is raised after baking, and bots that hit it back off and try the same way again.
    RetryLoop,
    /// A rule to fall back from a place has no hysteresis.
    FlipFlop,
    /// A rally point hangs in the air, and a partial path is planned again at every thought.
    Replanning,
    /// A rally point hangs in the air, and a partial path is taken for a whole one.
    Unreachable,
    /// A path request is lost.
    WaitingForPath,
    /// A spawn point is on top of a crate that the navmesh does not know.
    OffNavmesh,
    /// A floor has no collision.
    FellOutOfWorld,
    /// A script takes a bot over and never hands it back its orders.
    NoIntent,
    /// A door never opens, or a crate is put down in a passage after the navmesh was baked.
    BlockedByObject,
    /// Path following steers twice a second, and wants a waypoint hit exactly.
    Overshoot,
    /// An animation locks the legs and is never released.
    MoveNotApplied,
    /// A slowing effect is applied many times over.
    Creeping,
    /// A bot never hears that its target has died.
    FutileFight,
    /// A bot never hears that the point it is capturing has been taken.
    EndlessHold,
    /// A live rail lies across a passage, and the navmesh does not know it.
    DeathLoop,
    /// Steering divides by zero, and the body takes the result.
    InvalidPosition,
    /// A lift never comes down, and a bot is sent to the top of it.
    StuckOnLink,
}

impl Fault {
    pub const ALL: [Self; 22] = [
        Self::Snagged,
        Self::NavmeshMismatch,
        Self::Jam,
        Self::ForcesCancel,
        Self::Orbit,
        Self::RetryLoop,
        Self::FlipFlop,
        Self::Replanning,
        Self::Unreachable,
        Self::WaitingForPath,
        Self::OffNavmesh,
        Self::FellOutOfWorld,
        Self::NoIntent,
        Self::BlockedByObject,
        Self::Overshoot,
        Self::MoveNotApplied,
        Self::Creeping,
        Self::FutileFight,
        Self::EndlessHold,
        Self::DeathLoop,
        Self::InvalidPosition,
        Self::StuckOnLink,
    ];

    /// The same as the cause's name in an incident.
    pub fn name(self) -> &'static str {
        match self {
            Self::Snagged => "snagged",
            Self::NavmeshMismatch => "navmesh-mismatch",
            Self::Jam => "jam",
            Self::ForcesCancel => "forces-cancel",
            Self::Orbit => "orbit",
            Self::RetryLoop => "retry-loop",
            Self::FlipFlop => "flip-flop",
            Self::Replanning => "replanning",
            Self::Unreachable => "unreachable",
            Self::WaitingForPath => "waiting-for-path",
            Self::OffNavmesh => "off-navmesh",
            Self::FellOutOfWorld => "fell-out-of-world",
            Self::NoIntent => "no-intent",
            Self::BlockedByObject => "blocked-by-object",
            Self::Overshoot => "overshoot",
            Self::MoveNotApplied => "move-not-applied",
            Self::Creeping => "creeping",
            Self::FutileFight => "futile-fight",
            Self::EndlessHold => "endless-hold",
            Self::DeathLoop => "death-loop",
            Self::InvalidPosition => "invalid-position",
            Self::StuckOnLink => "stuck-on-link",
        }
    }

    /// The seconds of play within which the fault is placed to strike and run its course.
    pub fn seconds_to_show(self) -> f64 {
        match self {
            Self::FutileFight | Self::EndlessHold => 90.0,
            Self::DeathLoop | Self::StuckOnLink | Self::BlockedByObject => 60.0,
            _ => 25.0,
        }
    }

    /// False if the level lacks the thing that the fault breaks.
    pub fn suits(self, level: &Level) -> bool {
        self != Self::StuckOnLink || !level.lifts().is_empty()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Fault {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_by_name("fault", name, &Self::ALL, Self::name)
    }
}
