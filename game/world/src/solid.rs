//! The one shape from which every structure is built.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::surface::{Material, Polygon, Triangle, fan};

/// An upright convex prism with a flat bottom and a top that may slope.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    /// The corners of the top, anticlockwise from above.
    pub top: SmallVec<[Vec3; 4]>,
    pub bottom: f32,
    pub material: Material,
    /// Whether it stops bodies. It stops sight and shots either way.
    pub collides: bool,
    /// Whether its top is a floor.
    pub standable: bool,
    /// As [`Triangle::part`].
    pub part: Option<u32>,
}

impl Solid {
    pub fn cuboid(min: Vec3, max: Vec3, material: Material) -> Self {
        let corners = [(min.x, min.z), (min.x, max.z), (max.x, max.z), (max.x, min.z)];
        let top = corners.into_iter().map(|(x, z)| Vec3::new(x, max.y, z)).collect();
        Self { top, bottom: min.y, material, collides: true, standable: true, part: None }
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        let min = self.top.iter().fold(Vec3::MAX, |min, &corner| min.min(corner));
        let max = self.top.iter().fold(Vec3::MIN, |max, &corner| max.max(corner));
        (min.with_y(self.bottom), max)
    }

    /// The top's rise per metre along x and z.
    pub fn gradient(&self) -> Vec2 {
        let normal = (self.top[1] - self.top[0]).cross(self.top[2] - self.top[0]);
        -normal.xz() / normal.y
    }

    /// Whether the outline reaches into a square that already overlaps its bounds.
    pub fn overlaps(&self, centre: Vec2, half: f32) -> bool {
        self.edges().all(|(from, to)| {
            let outward = (to - from).xz().perp();
            outward.dot(centre - from.xz()) < half * outward.abs().element_sum()
        })
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        (0..self.top.len()).map(|i| (self.top[i], self.top[(i + 1) % self.top.len()]))
    }

    /// Adds its faces. One that stands on the ground needs no underside.
    pub fn add_faces(&self, underside: bool, triangles: &mut Vec<Triangle>) {
        let mut add = |polygon: &[Vec3]| {
            let faces =
                fan(polygon).map(|corners| Triangle { corners, material: self.material, part: self.part });
            triangles.extend(faces.filter(|face| face.area_normal() != Vec3::ZERO));
        };
        add(&self.top);
        for (from, to) in self.edges() {
            add(&[from, from.with_y(self.bottom), to.with_y(self.bottom), to]);
        }
        if underside {
            add(&self.top.iter().rev().map(|corner| corner.with_y(self.bottom)).collect::<Polygon>());
        }
    }
}
