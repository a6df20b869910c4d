//! Sight and shots against the level's own triangles, through a bounding volume hierarchy.

use glam::Vec3;

use crate::Triangle;

/// The most triangles in a leaf.
const LEAF: usize = 4;
/// Closes the hairline cracks that rounding leaves between neighbouring triangles.
const SEAM: f32 = 1e-5;
/// Boxes grow by this many metres, so that a flat one has a thickness.
const PADDING: f32 = 1e-3;

/// Where a ray first meets the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub point: Vec3,
    /// Metres from the start of the ray.
    pub distance: f32,
}

#[derive(Clone, Debug)]
struct Node {
    min: Vec3,
    max: Vec3,
    /// The node after this one's whole subtree.
    skip: u32,
    /// A leaf's triangles; empty for an inner node.
    triangles: std::ops::Range<u32>,
}

/// Nodes in depth-first order, so that a walk needs no stack.
#[derive(Clone, Debug)]
pub(crate) struct RayIndex {
    nodes: Vec<Node>,
    triangles: Vec<Triangle>,
}

impl RayIndex {
    pub fn new(triangles: &[Triangle]) -> Self {
        let mut index = Self { nodes: Vec::new(), triangles: triangles.to_vec() };
        index.divide(0, triangles.len());
        index
    }

    fn divide(&mut self, first: usize, end: usize) {
        let triangles = &mut self.triangles[first..end];
        let (min, max) = triangles.iter().map(Triangle::bounds).fold(NOTHING, union);
        let node = self.nodes.len();
        let leaf = first as u32..if triangles.len() <= LEAF { end } else { first } as u32;
        self.nodes.push(Node { min: min - PADDING, max: max + PADDING, skip: 0, triangles: leaf });
        if triangles.len() > LEAF {
            let middle = first + partition(triangles);
            self.divide(first, middle);
            self.divide(middle, end);
        }
        self.nodes[node].skip = self.nodes.len() as u32;
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.trace::<true>(from, to).is_none()
    }

    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let along = self.trace::<false>(from, to)?;
        Some(Hit { point: from.lerp(to, along), distance: from.distance(to) * along })
    }

    /// The fraction along the segment of the nearest triangle, or with `ANY` of the first found.
    fn trace<const ANY: bool>(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let ray = to - from;
        let inverse = ray.map(|part| if part == 0.0 { 1e30 } else { 1.0 / part });
        let (mut nearest, mut limit, mut next) = (None, 1.0, 0);
        while let Some(node) = self.nodes.get(next) {
            let (a, b) = ((node.min - from) * inverse, (node.max - from) * inverse);
            let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
            if enter > leave || enter > limit || leave < 0.0 {
                next = node.skip as usize;
                continue;
            }
            for triangle in &self.triangles[node.triangles.start as usize..node.triangles.end as usize] {
                if let Some(along) = intersect(triangle, from, ray).filter(|&along| along < limit) {
                    (nearest, limit) = (Some(along), along);
                    if ANY {
                        return nearest;
                    }
                }
            }
            next += 1;
        }
        nearest
    }
}

type Bounds = (Vec3, Vec3);
const NOTHING: Bounds = (Vec3::MAX, Vec3::MIN);

fn union(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

/// Orders triangles into the two groups that a ray is least likely to have to search, by the
/// surface area heuristic, and returns the size of the first.
fn partition(triangles: &mut [Triangle]) -> usize {
    const BINS: usize = 8;
    let centre = |triangle: &Triangle| triangle.bounds().0.midpoint(triangle.bounds().1);
    let (min, max) = triangles.iter().map(|t| (centre(t), centre(t))).fold(NOTHING, union);
    let bin = |triangle: &Triangle| {
        ((centre(triangle) - min) / (max - min) * BINS as f32)
            .to_array()
            .map(|bin| (bin as usize).min(BINS - 1))
    };
    let mut bins = [[(NOTHING, 0); BINS]; 3];
    for triangle in triangles.iter() {
        for (axis, bin) in bin(triangle).into_iter().enumerate() {
            let (bounds, count) = bins[axis][bin];
            bins[axis][bin] = (union(bounds, triangle.bounds()), count + 1);
        }
    }
    let cost = |bins: &[(Bounds, usize)]| {
        let ((min, max), count) =
            bins.iter().fold((NOTHING, 0), |all, bin| (union(all.0, bin.0), all.1 + bin.1));
        let size = max - min;
        (count > 0).then_some((size.x * size.y + size.y * size.z + size.z * size.x) * count as f32)
    };
    let cuts = (0..3).flat_map(|axis| (1..BINS).map(move |cut| (axis, cut)));
    let costs = cuts
        .filter_map(|(axis, cut)| Some((cost(&bins[axis][..cut])? + cost(&bins[axis][cut..])?, axis, cut)));
    let Some((_, axis, cut)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return triangles.len() / 2;
    };
    let mut first = 0;
    for index in 0..triangles.len() {
        if bin(&triangles[index])[axis] < cut {
            triangles.swap(first, index);
            first += 1;
        }
    }
    first
}

/// Möller and Trumbore's test, from either side.
#[inline]
fn intersect(triangle: &Triangle, from: Vec3, ray: Vec3) -> Option<f32> {
    let [a, b, c] = triangle.corners;
    let (ab, ac, offset) = (b - a, c - a, from - a);
    let across = ray.cross(ac);
    let scale = 1.0 / ab.dot(across);
    let u = offset.dot(across) * scale;
    if !(-SEAM..=1.0 + SEAM).contains(&u) {
        return None;
    }
    let other = offset.cross(ab);
    let (v, along) = (ray.dot(other) * scale, ac.dot(other) * scale);
    (v >= -SEAM && u + v <= 1.0 + SEAM && along > 0.0).then_some(along)
}
