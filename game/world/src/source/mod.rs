//! The level source: plain data that people and the editor read and write as TOML.

mod check;
mod defaults;
mod file;
mod ground;
mod rewrite;
mod structure;
mod text;
mod twin;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use check::Flaw;
pub use file::SourceFile;
pub use ground::{Ground, Hill, Patch};
pub use structure::{Opening, Shape, Structure};
pub use twin::half_turn;

pub use crate::side::Side;
use crate::{Door, Lift, Location, Region};
use defaults::is_default;

/// A level as its author describes it, in metres, with y up and the origin in the middle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelSource {
    /// The format's version.
    pub version: u32,
    pub name: String,
    pub terrain: Ground,
    /// Placed automatically when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spawns: Option<Spawns>,
    /// Domination points. Placed automatically when there are none.
    #[serde(default, rename = "point", skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Location>,
    /// Placed automatically when there are none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub resupply: Vec<Location>,
    #[serde(default, rename = "region", skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Region>,
    #[serde(default, rename = "structure", skip_serializing_if = "Vec::is_empty")]
    pub structures: Vec<Structure>,
    #[serde(default, rename = "floor", skip_serializing_if = "Vec::is_empty")]
    pub floors: Vec<HandFloor>,
    #[serde(default, rename = "door", skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Door>,
    #[serde(default, rename = "lift", skip_serializing_if = "Vec::is_empty")]
    pub lifts: Vec<Lift>,
}

/// The middle of each team's spawn area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawns {
    pub red: Vec3,
    pub blue: Vec3,
}

impl Spawns {
    /// Red, then blue.
    pub fn both(self) -> [Vec3; 2] {
        [self.red, self.blue]
    }

    /// Red is 0.
    pub fn of_team(&mut self, team: usize) -> &mut Vec3 {
        [&mut self.red, &mut self.blue][team]
    }
}

/// A floor set by hand. It replaces whatever baking finds within its clearance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandFloor {
    /// The middle of the floor.
    pub at: Vec3,
    /// Along x and z.
    pub size: Vec2,
    /// The free height above it.
    pub clearance: f32,
    /// Whether a copy stands half a turn round the origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub twin: bool,
}

impl HandFloor {
    pub(crate) fn with_twin(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain(self.twin.then(|| Self { at: half_turn(self.at), ..self }))
    }
}
