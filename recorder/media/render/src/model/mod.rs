//! Turning a level and a frame into triangles and lines.

pub mod capsule;
pub mod figure;
pub mod layers;
pub mod level;
pub mod moving;
pub mod objective;
pub mod prop;
pub mod tracer;

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use egui::Color32;
use glam::{Affine3A, Vec3};

use crate::pose::arc;

const SHADOW: Color32 = Color32::from_black_alpha(105);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    position: [f32; 3],
    /// The fourth number is how plainly the surface shows its metre squares.
    normal: [i8; 4],
    /// Premultiplied.
    colour: [u8; 4],
}

impl Vertex {
    pub fn unlit(position: Vec3, colour: Color32) -> Self {
        Self { position: position.into(), normal: [0; 4], colour: colour.to_array() }
    }

    fn lit(position: Vec3, normal: Vec3, colour: Color32, squares: f32) -> Self {
        let normal = normal.extend(squares).to_array().map(|part| (part * 127.0) as i8);
        Self { normal, ..Self::unlit(position, colour) }
    }
}

/// Three vertices to a triangle and two to a line.
#[derive(Default)]
pub(crate) struct Mesh {
    /// Lit by the sun.
    pub solid: Vec<Vertex>,
    /// Unlit and translucent.
    pub glass: Vec<Vertex>,
    pub lines: Vec<Vertex>,
}

impl Mesh {
    pub fn solid_quad(&mut self, [a, b, c, d]: [Vec3; 4], colour: Color32) {
        let normal = (c - a).cross(d - b).normalize_or_zero();
        self.solid.extend([a, b, c, a, c, d].map(|corner| Vertex::lit(corner, normal, colour, 0.0)));
    }

    pub fn glass_quad(&mut self, [a, b, c, d]: [Vec3; 4], colour: Color32) {
        self.glass.extend([a, b, c, a, c, d].map(|corner| Vertex::unlit(corner, colour)));
    }

    /// The dark patch under a body, which shows where it stands.
    fn contact_shadow(&mut self, feet: Vec3, radius: f32) {
        let centre = feet + Vec3::Y * 0.02;
        let rim: Vec<_> = arc(centre, radius * 1.7, 0.0, TAU).step_by(2).collect();
        for edge in rim.windows(2) {
            let clear = |corner| Vertex::unlit(corner, Color32::TRANSPARENT);
            self.glass.extend([Vertex::unlit(centre, SHADOW), clear(edge[0]), clear(edge[1])]);
        }
    }

    /// A box around `centre`, both given in the space of `place`.
    pub fn block(&mut self, place: Affine3A, centre: [f32; 3], size: [f32; 3], colour: Color32) {
        let centre = place.transform_point3(centre.into());
        let halves = [0, 1, 2].map(|axis| Vec3::from(place.matrix3.col(axis)) * (size[axis] / 2.0));
        for axis in 0..3 {
            let [out, u, v] = [0, 1, 2].map(|next| halves[(axis + next) % 3]);
            let lit = Vertex::lit(centre, u.cross(v).normalize_or_zero(), colour, 0.0);
            // The shader lights whichever side is seen, so opposite faces share a normal.
            for middle in [centre + out, centre - out] {
                let corners = [u + v, u - v, -u - v, u + v, -u - v, v - u];
                self.solid.extend(corners.map(|corner| Vertex { position: (middle + corner).into(), ..lit }));
            }
        }
    }
}

/// The triangles of a convex polygon.
pub(crate) fn fan(polygon: &[[f32; 3]]) -> impl Iterator<Item = [Vec3; 3]> {
    polygon.windows(2).skip(1).map(|edge| [polygon[0], edge[0], edge[1]].map(Vec3::from))
}
