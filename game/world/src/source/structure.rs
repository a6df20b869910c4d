//! Structures, and the solids that each is made of.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{half_turn, is_default};
use crate::Material;
use crate::side::Side;
use crate::solid::Solid;

/// The thickness of a house's roof.
const ROOF: f32 = 0.25;
/// Stairs take as many steps as keep each one this high or lower.
const RISER: f32 = 0.25;
const PILLAR_SIDES: usize = 8;

/// Something built on the terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Structure {
    /// What reports call it, and its twin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub shape: Shape,
    /// The middle of its base.
    pub at: Vec3,
    /// Along x, y and z, before it is turned.
    pub size: Vec3,
    /// Degrees; 90 turns +x to -z.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: f32,
    #[serde(default)]
    pub material: Material,
    /// Doorways and windows through a box, or through a house's walls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<Opening>,
    /// False lets bodies through, as for a low ceiling that should not stop them.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub collides: bool,
    /// Whether a copy stands half a turn round the origin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub twin: bool,
}

fn yes() -> bool {
    true
}

/// The form that fills a structure's `size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// A block, wall or slab. Its openings go through along z.
    Box,
    /// Steps that rise towards +x.
    Stairs,
    /// A slope that rises towards +x.
    Ramp,
    /// An eight-sided column.
    Pillar,
    /// Four walls and a flat roof.
    House,
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Box, Self::House, Self::Stairs, Self::Ramp, Self::Pillar];

    pub fn takes_openings(self) -> bool {
        matches!(self, Self::Box | Self::House)
    }
}

/// A doorway or window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// Which wall of a house.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
    /// From the middle of the wall, towards +x or +z.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: f32,
    pub width: f32,
    /// The height of its sill above the structure's base.
    #[serde(default, skip_serializing_if = "is_default")]
    pub floor: f32,
    /// From the sill to the lintel.
    pub clearance: f32,
}

impl Structure {
    /// The thickness of a house's walls.
    pub const WALL: f32 = 0.5;

    /// Its solids, and its twin's, where they stand in the level.
    pub(crate) fn solids(&self) -> Vec<Solid> {
        let (sin, cos) = libm::sincos(f64::from(self.turn).to_radians());
        // Rounding makes quarter turns exact, so that walls stay on the grid's lines.
        let [sin, cos] = [sin, cos].map(|value| ((value * 1e9).round() / 1e9) as f32);
        let mut solids = self.parts();
        for solid in &mut solids {
            solid.bottom += self.at.y;
            solid.collides = self.collides;
            for corner in &mut solid.top {
                let turned = Vec2::new(cos, -sin).rotate(corner.xz());
                *corner = self.at + Vec3::new(turned.x, corner.y, turned.y);
            }
        }
        if self.twin {
            let twin =
                |solid: &Solid| Solid { top: solid.top.iter().copied().map(half_turn).collect(), ..*solid };
            solids.extend(solids.iter().map(twin).collect::<Vec<_>>());
        }
        solids
    }

    fn parts(&self) -> Vec<Solid> {
        let max = self.size * Vec3::new(0.5, 1.0, 0.5);
        let min = (-max).with_y(0.0);
        let mut whole = Solid::cuboid(min, max, self.material);
        match self.shape {
            Shape::Box => self.wall(min, max, 0, None),
            Shape::House => self.house(min, max),
            Shape::Stairs => {
                let steps = (self.size.y / RISER).ceil();
                let step = |i: f32| {
                    let x = |i: f32| min.x + self.size.x * i / steps;
                    let top = Vec3::new(x(i + 1.0), max.y * (i + 1.0) / steps, max.z);
                    Solid::cuboid(min.with_x(x(i)), top, self.material)
                };
                (0..steps as usize).map(|i| step(i as f32)).collect()
            }
            Shape::Ramp => {
                whole.top.iter_mut().filter(|corner| corner.x < 0.0).for_each(|corner| corner.y = 0.0);
                vec![whole]
            }
            Shape::Pillar => {
                let corner = |i| {
                    let (sin, cos) =
                        libm::sincosf(std::f32::consts::TAU * (i as f32 + 0.5) / PILLAR_SIDES as f32);
                    max * Vec3::new(cos, 1.0, -sin)
                };
                vec![Solid { top: (0..PILLAR_SIDES).map(corner).collect(), ..whole }]
            }
        }
    }

    fn house(&self, min: Vec3, max: Vec3) -> Vec<Solid> {
        let eaves = max.with_y(max.y - ROOF);
        let (inner_min, inner_max) = (min.with_z(min.z + Self::WALL), eaves.with_z(max.z - Self::WALL));
        let mut solids = vec![Solid::cuboid(min.with_y(eaves.y), max, Material::Concrete)];
        solids.extend(self.wall(min, eaves.with_z(inner_min.z), 0, Some(Side::North)));
        solids.extend(self.wall(min.with_z(inner_max.z), eaves, 0, Some(Side::South)));
        solids.extend(self.wall(inner_min, inner_max.with_x(min.x + Self::WALL), 2, Some(Side::West)));
        solids.extend(self.wall(inner_min.with_x(max.x - Self::WALL), inner_max, 2, Some(Side::East)));
        solids
    }

    /// A block cut into slices along `axis` at the edges of its openings, less the openings.
    fn wall(&self, min: Vec3, max: Vec3, axis: usize, side: Option<Side>) -> Vec<Solid> {
        let mut openings: Vec<_> =
            self.openings.iter().filter(|o| side.is_none_or(|side| side == o.side)).collect();
        openings.sort_by(|a, b| a.floor.total_cmp(&b.floor));
        let edges = openings.iter().flat_map(|o| [o.offset - o.width / 2.0, o.offset + o.width / 2.0]);
        let mut cuts: Vec<f32> = edges.filter(|cut| (min[axis]..max[axis]).contains(cut)).collect();
        cuts.extend([min[axis], max[axis]]);
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();

        let mut solids = Vec::new();
        for slice in cuts.windows(2) {
            let (mut low, mut high) = (min, max);
            (low[axis], high[axis]) = (slice[0], slice[1]);
            let middle = slice[0].midpoint(slice[1]);
            let gaps = openings.iter().filter(|o| (middle - o.offset).abs() < o.width / 2.0);
            for (sill, lintel) in gaps.map(|o| (o.floor, o.floor + o.clearance)).chain([(max.y, max.y)]) {
                if sill.min(max.y) > low.y {
                    solids.push(Solid::cuboid(low, high.with_y(sill.min(max.y)), self.material));
                }
                low.y = low.y.max(lintel);
            }
        }
        solids
    }
}
