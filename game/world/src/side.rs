use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A side of a lift, or a wall of a house before it is turned. North is -z and east is +x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    North,
    South,
    East,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    /// A unit vector along x and z.
    pub fn outwards(self) -> Vec2 {
        match self {
            Self::North => Vec2::NEG_Y,
            Self::South => Vec2::Y,
            Self::East => Vec2::X,
            Self::West => Vec2::NEG_X,
        }
    }
}
