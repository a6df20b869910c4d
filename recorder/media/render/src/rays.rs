//! The level's triangles in a tree of boxes, for lines of sight and for leaving out what is unseen.

use std::ops::Range;

use botscope_trace::Rgb;
use glam::Vec3;

const LEAF_TRIANGLES: usize = 6;
/// Closes the cracks that rounding leaves between neighbouring triangles.
const SEAM: f32 = 1e-5;

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [Vec3; 3],
    pub colour: Option<Rgb>,
    /// Its index in the header's geometry, if that is where it is from.
    pub index: Option<u32>,
}

impl Triangle {
    pub fn plain(corners: [Vec3; 3]) -> Self {
        Self { corners, colour: None, index: None }
    }

    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).normalize_or_zero()
    }

    pub fn is_between(&self, from: Vec3, to: Vec3) -> bool {
        self.hit(from, to - from).is_some_and(|share| (0.0..1.0).contains(&share))
    }

    /// How far along the ray it lies, seen from either side (Möller and Trumbore's test).
    fn hit(&self, origin: Vec3, along: Vec3) -> Option<f32> {
        let [a, b, c] = self.corners;
        let (side, other_side, offset) = (b - a, c - a, origin - a);
        let (p, q) = (along.cross(other_side), offset.cross(side));
        let determinant = side.dot(p);
        let (u, v) = (offset.dot(p) / determinant, along.dot(q) / determinant);
        (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM).then(|| other_side.dot(q) / determinant)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().filter(|point| point.is_finite()).map(|point| (point, point));
        boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(min, max)| Self { min, max })
    }

    pub fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    fn is_crossed(&self, origin: Vec3, along: Vec3, limit: f32) -> bool {
        // A little slack keeps a ray that runs along a face from dividing zero by zero.
        let (a, b) = ((self.min - 1e-3 - origin) / along, (self.max + 1e-3 - origin) / along);
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(limit)
    }
}

pub(crate) struct Node {
    pub bounds: Bounds,
    pub triangles: Range<usize>,
    /// The node after all of this one's descendants, which follow it directly.
    next: usize,
}

pub(crate) struct Tree {
    pub triangles: Vec<Triangle>,
    nodes: Vec<Node>,
}

impl Tree {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        let all = 0..triangles.len();
        let mut tree = Self { triangles, nodes: Vec::new() };
        tree.split(all);
        tree
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.nodes.first().map(|root| root.bounds)
    }

    /// The first point between `from` and `to` on a triangle, among the points that `counts`.
    pub fn cast(&self, from: Vec3, to: Vec3, counts: impl Fn(Vec3) -> bool) -> Option<(Vec3, &Triangle)> {
        let (along, mut nearest) = (to - from, 1.0);
        let mut first = None;
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if !node.bounds.is_crossed(from, along, nearest) {
                index = node.next;
                continue;
            }
            index += 1;
            if node.next == index {
                for triangle in &self.triangles[node.triangles.clone()] {
                    let is_nearer =
                        |share: &f32| (0.0..nearest).contains(share) && counts(from + along * *share);
                    if let Some(share) = triangle.hit(from, along).filter(is_nearer) {
                        (nearest, first) = (share, Some(triangle));
                    }
                }
            }
        }
        first.map(|triangle| (from + along * nearest, triangle))
    }

    /// Compact groups of at most `most` triangles, which together hold each once.
    pub fn chunks(&self, most: usize) -> Vec<&Node> {
        let (mut chunks, mut index) = (Vec::new(), 0);
        while let Some(node) = self.nodes.get(index) {
            index += 1;
            if node.triangles.len() <= most {
                chunks.push(node);
                index = node.next;
            }
        }
        chunks
    }

    fn split(&mut self, range: Range<usize>) {
        let triangles = &mut self.triangles[range.clone()];
        let Some(bounds) = Bounds::around(triangles.iter().flat_map(|triangle| triangle.corners)) else {
            return;
        };
        let index = self.nodes.len();
        self.nodes.push(Node { bounds, triangles: range.clone(), next: 0 });
        if triangles.len() > LEAF_TRIANGLES {
            let (axis, half) = (bounds.size().max_position(), triangles.len() / 2);
            let place = |triangle: &Triangle| triangle.corners.iter().map(|corner| corner[axis]).sum::<f32>();
            triangles.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
            self.split(range.start..range.start + half);
            self.split(range.start + half..range.end);
        }
        self.nodes[index].next = self.nodes.len();
    }
}
