//! The level's surfaces as indexed triangles.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use egui::Color32;
use glam::Vec3;

use super::Vertex;
use crate::rays::{Bounds, Node, Tree, Triangle};

const CHUNK_TRIANGLES: usize = 400;
const BARE_FLOOR: Color32 = Color32::from_rgb(142, 150, 140);
const BARE_WALL: Color32 = Color32::from_rgb(196, 188, 172);

#[derive(Default)]
pub(crate) struct LevelMesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Ranges of `indices` that lie close together, so that those out of view can be skipped.
    pub chunks: Vec<(Bounds, Range<u32>)>,
}

impl LevelMesh {
    /// The level in as many meshes as it takes for no buffer of one to pass `most_bytes`.
    pub fn sections(tree: &Tree, most_bytes: u64) -> impl Iterator<Item = Self> {
        let most_triangles = most_bytes as usize / (3 * size_of::<Vertex>());
        let mut chunks = tree.chunks(CHUNK_TRIANGLES).into_iter().peekable();
        iter::from_fn(move || {
            let mut mesh = Self::default();
            mesh.add(tree, chunks.next()?);
            while let Some(node) =
                chunks.next_if(|node| mesh.indices.len() / 3 + node.triangles.len() <= most_triangles)
            {
                mesh.add(tree, node);
            }
            Some(mesh)
        })
    }

    /// For OpenGL, which takes a flat shade from a triangle's last vertex.
    pub fn put_own_vertices_last(&mut self) {
        self.indices.chunks_exact_mut(3).for_each(|triangle| triangle.rotate_left(1));
    }

    /// Shading is flat and comes from a triangle's first vertex. So only that one is its own, and
    /// the others are shared: a third of the vertices, which software rendering feels.
    fn add(&mut self, tree: &Tree, node: &Node) {
        let start = self.indices.len() as u32;
        let mut known = HashMap::new();
        for triangle in &tree.triangles[node.triangles.clone()] {
            let normal = triangle.normal();
            for (index, corner) in triangle.corners.into_iter().enumerate() {
                let key = corner.to_array().map(f32::to_bits);
                if index == 0 || !known.contains_key(&key) {
                    known.insert(key, self.vertices.len() as u32);
                    self.vertices.push(Vertex::lit(corner, normal, colour(triangle, normal, tree), 1.0));
                }
                self.indices.push(known[&key]);
            }
        }
        self.chunks.push((node.bounds, start..self.indices.len() as u32));
    }
}

fn colour(triangle: &Triangle, normal: Vec3, tree: &Tree) -> Color32 {
    match triangle.colour {
        Some([r, g, b]) => Color32::from_rgb(r, g, b),
        // The tops of walls keep the walls' colour, or a view from above would not show them.
        None if normal.y.abs() > 0.6 && !is_narrow(triangle) => {
            // And higher floors are paler, for the same reason.
            let (lowest, range) = tree.bounds().map_or((0.0, 0.0), |all| (all.min.y, all.size().y));
            let height = triangle.corners.iter().map(|corner| corner.y - lowest).sum::<f32>() / 3.0;
            BARE_FLOOR.lerp_to_gamma(BARE_WALL, height / range.max(3.0))
        }
        None => BARE_WALL,
    }
}

fn is_narrow(triangle: &Triangle) -> bool {
    let [a, b, c] = triangle.corners;
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let width = (b - a).cross(c - a).length() / longest;
    width < 0.7 && longest > width * 5.0
}
