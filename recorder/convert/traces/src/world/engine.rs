//! Each engine's conventions.

use std::{f32::consts::FRAC_PI_2, str::FromStr};

use botscope_trace::Coordinates;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Unreal,
    Unity,
    Godot,
    /// The id Tech and Source families.
    Quake,
}

/// An engine's axes and unit of length.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub z_up: bool,
    pub left_handed: bool,
    pub units_per_metre: f32,
}

impl Engine {
    pub const ALL: [Self; 4] = [Self::Unreal, Self::Unity, Self::Godot, Self::Quake];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unreal => "unreal",
            Self::Unity => "unity",
            Self::Godot => "godot",
            Self::Quake => "quake",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Unreal => "Left-handed centimetres with z up; degrees",
            Self::Unity => "Left-handed metres with y up; degrees, with yaw from +z and pitch downwards",
            Self::Godot => {
                "Right-handed metres with y up; radians, with yaw from -z. In 2D, pixels with y down"
            }
            Self::Quake => "Right-handed with z up, 32 units to the metre; degrees, with pitch downwards",
        }
    }

    /// `None` if it is what a trace has when it says nothing, in 2D as in 3D.
    pub(super) fn space(self) -> Option<Space> {
        match self {
            Self::Unreal => Some(Space { z_up: true, left_handed: true, units_per_metre: 100.0 }),
            Self::Unity => Some(Space { z_up: false, left_handed: true, units_per_metre: 1.0 }),
            Self::Quake => Some(Space { z_up: true, left_handed: false, units_per_metre: 32.0 }),
            Self::Godot => None,
        }
    }

    pub(super) fn has_degrees(self) -> bool {
        self != Self::Godot
    }

    /// Our yaw when the engine's is 0, in three dimensions.
    pub(super) fn yaw_zero(self) -> f32 {
        if matches!(self, Self::Unity | Self::Godot) { FRAC_PI_2 } else { 0.0 }
    }

    pub(super) fn has_pitch_down(self) -> bool {
        matches!(self, Self::Unity | Self::Quake)
    }

    /// The engine to name for these yaws and pitches to be read rightly, unless they are Botscope's.
    pub(crate) fn with_angles_of(game: &Coordinates) -> Option<Self> {
        if game.flat {
            return game.pitch_down.then_some(Self::Unity);
        }
        let fits =
            |engine: &Self| engine.yaw_zero() == game.yaw_zero && engine.has_pitch_down() == game.pitch_down;
        [Self::Unity, Self::Godot, Self::Quake].into_iter().find(fits)
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("it must be one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}
