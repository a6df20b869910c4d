//! The coloured triangles that are drawn, and that stop sight and shots.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// What a surface is made of. It decides only the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Material {
    Grass,
    Dirt,
    Sand,
    Rock,
    Paving,
    #[default]
    Concrete,
    Brick,
    Plaster,
    Wood,
    Metal,
    Rust,
    Leaves,
    Hazard,
    Water,
}

impl Material {
    pub const ALL: [Self; 14] = [
        Self::Grass,
        Self::Dirt,
        Self::Sand,
        Self::Rock,
        Self::Paving,
        Self::Concrete,
        Self::Brick,
        Self::Plaster,
        Self::Wood,
        Self::Metal,
        Self::Rust,
        Self::Leaves,
        Self::Hazard,
        Self::Water,
    ];

    /// The sRGB colour before lighting.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Grass => [112, 148, 84],
            Self::Dirt => [156, 130, 96],
            Self::Sand => [208, 188, 142],
            Self::Rock => [132, 128, 122],
            Self::Paving => [146, 148, 150],
            Self::Concrete => [184, 182, 174],
            Self::Brick => [172, 110, 84],
            Self::Plaster => [226, 214, 188],
            Self::Wood => [166, 122, 72],
            Self::Metal => [92, 122, 128],
            Self::Rust => [184, 124, 60],
            Self::Leaves => [66, 112, 66],
            Self::Hazard => [232, 188, 48],
            Self::Water => [62, 124, 164],
        }
    }
}

/// One flat face of the terrain or of a structure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Triangle {
    /// Anticlockwise, seen from outside.
    pub corners: [Vec3; 3],
    pub material: Material,
    /// The index of its structure's name in [`Level::part_names`](crate::Level::part_names).
    #[serde(default)]
    pub part: Option<u32>,
}

impl Triangle {
    pub(crate) fn new(corners: [Vec3; 3], material: Material) -> Self {
        Self { corners, material, part: None }
    }

    /// Points outwards, and is twice the area long.
    pub(crate) fn area_normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c), a.max(b).max(c))
    }
}

/// A flat convex outline.
pub(crate) type Polygon = SmallVec<[Vec3; 8]>;

/// The triangles that fill a convex polygon.
pub(crate) fn fan(polygon: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> + '_ {
    (2..polygon.len()).map(|i| [polygon[0], polygon[i - 1], polygon[i]])
}

/// Cuts a convex polygon into the parts below and above `at` on one axis.
pub(crate) fn split(polygon: &[Vec3], axis: usize, at: f32) -> (Polygon, Polygon) {
    let (mut below, mut above) = (Polygon::new(), Polygon::new());
    let Some(mut previous) = polygon.last().copied() else {
        return (below, above);
    };
    for &corner in polygon {
        let (from, to) = (previous[axis] - at, corner[axis] - at);
        if from * to < 0.0 {
            let cut = previous + (corner - previous) * (from / (from - to));
            below.push(cut);
            above.push(cut);
        }
        if to <= 0.0 {
            below.push(corner);
        }
        if to >= 0.0 {
            above.push(corner);
        }
        previous = corner;
    }
    (below, above)
}
