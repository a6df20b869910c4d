//! Doors and lifts: the parts of a level that move. Neither is in the height grid.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::side::Side;

/// A panel that slides aside for whoever comes near. The navmesh takes it for open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    pub name: String,
    /// The middle of its base when it is shut.
    pub at: Vec3,
    pub size: Vec3,
}

impl Door {
    /// Its least and greatest corners when it is shut.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        standing_on(self.at, self.size)
    }

    /// From shut to open: its own width, towards +x or +z.
    pub fn slide(&self) -> Vec3 {
        if self.size.x >= self.size.z { Vec3::X * self.size.x } else { Vec3::Z * self.size.z }
    }
}

/// A column that rises out of the floor beside a ledge. The navmesh leaves out the floor that it stands on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lift {
    pub name: String,
    /// The middle of its deck at the bottom.
    pub at: Vec3,
    /// Along x and z.
    pub size: Vec2,
    /// From the bottom to the top.
    pub rise: f32,
    /// The side that meets the ledge. At the bottom, bots use the opposite side.
    pub exit: Side,
}

/// An end of a lift's travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Bottom,
    Top,
}

impl Stop {
    pub const BOTH: [Self; 2] = [Self::Bottom, Self::Top];

    pub fn other(self) -> Self {
        match self {
            Self::Bottom => Self::Top,
            Self::Top => Self::Bottom,
        }
    }
}

impl Lift {
    /// From its edge to where bots wait for it, in metres.
    pub(crate) const LANDING: f32 = 1.0;

    /// The middle of its deck at a stop.
    pub fn deck(&self, stop: Stop) -> Vec3 {
        match stop {
            Stop::Bottom => self.at,
            Stop::Top => self.at + Vec3::Y * self.rise,
        }
    }

    /// Where bots wait for it at a stop, and get off.
    pub fn landing(&self, stop: Stop) -> Vec3 {
        let way = if stop == Stop::Top { self.exit.outwards() } else { -self.exit.outwards() };
        let out = way * (self.size / 2.0 + Self::LANDING);
        self.deck(stop) + Vec3::new(out.x, 0.0, out.y)
    }

    /// The least and greatest corners of the space that its deck moves through.
    pub fn shaft(&self) -> (Vec3, Vec3) {
        standing_on(self.at, Vec3::new(self.size.x, self.rise, self.size.y))
    }
}

fn standing_on(at: Vec3, size: Vec3) -> (Vec3, Vec3) {
    let min = at - (size / 2.0).with_y(0.0);
    (min, min + size)
}
