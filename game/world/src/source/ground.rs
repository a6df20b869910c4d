//! The terrain as hills and patches of colour.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::Material;

/// Level ground at height 0, with hills added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    /// Along x and z; rounded up to a multiple of 4 m.
    pub size: Vec2,
    #[serde(default)]
    pub material: Material,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hills: Vec<Hill>,
    /// A later patch covers an earlier one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<Patch>,
}

/// A flat top, perhaps of no size, that eases down to the ground on every side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hill {
    pub at: Vec2,
    /// The flat top, along x and z.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Vec2,
    /// Negative for a hollow.
    pub height: f32,
    /// From the edge of the top to the foot.
    pub skirt: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub twin: bool,
}

/// A rectangle of another material.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub at: Vec2,
    pub size: Vec2,
    pub material: Material,
    #[serde(default, skip_serializing_if = "is_default")]
    pub twin: bool,
}

impl Ground {
    /// Where hills overlap the highest wins, as does the deepest of hollows.
    pub(crate) fn height_at(&self, point: Vec2) -> f32 {
        let heights = self.hills.iter().map(|hill| {
            let up = (1.0 - distance(point, hill.at, hill.size, hill.twin) / hill.skirt).max(0.0);
            hill.height * up * up * (3.0 - 2.0 * up)
        });
        let (low, high) = heights.fold((0.0, 0.0), |(low, high), height| (height.min(low), height.max(high)));
        low + high
    }

    pub(crate) fn material_at(&self, point: Vec2) -> Material {
        let patch =
            self.patches.iter().rfind(|patch| distance(point, patch.at, patch.size, patch.twin) == 0.0);
        patch.map_or(self.material, |patch| patch.material)
    }
}

/// From a point to a rectangle, or to its twin if that is nearer.
fn distance(point: Vec2, at: Vec2, size: Vec2, twin: bool) -> f32 {
    let to = |centre: Vec2| ((point - centre).abs() - size / 2.0).max(Vec2::ZERO).length();
    if twin { to(at).min(to(-at)) } else { to(at) }
}
