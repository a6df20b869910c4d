//! The navmesh and the game's debug shapes as lines and faces.

use std::f32::consts::TAU;

use botscope_trace::{Layer, Navmesh, Shape};
use egui::Color32;
use glam::{BVec3, Vec3};

use super::{Mesh, Vertex, fan};
use crate::palette::{NEUTRAL, SKY};
use crate::pose::arc;

/// Off the floor that they lie on.
const LIFT: Vec3 = Vec3::new(0.0, 0.04, 0.0);

pub(crate) fn of_navmesh(navmesh: &Navmesh) -> Mesh {
    let mut mesh = Mesh::default();
    for polygon in &navmesh.polygons {
        add_face(&mut mesh, polygon, SKY.gamma_multiply(0.22));
        add_lines(&mut mesh, outline(polygon), SKY.gamma_multiply(0.7));
    }
    mesh
}

pub(crate) fn of_layer(layer: &Layer) -> Mesh {
    let mut mesh = Mesh::default();
    for shape in &layer.shapes {
        if &*shape.kind == "polygon" {
            add_face(&mut mesh, &shape.points, colour_of(shape).gamma_multiply(0.35));
        }
        add_lines(&mut mesh, wireframe(shape), colour_of(shape).gamma_multiply(0.8));
    }
    mesh
}

pub(crate) fn colour_of(shape: &Shape) -> Color32 {
    shape.color.map_or(NEUTRAL, |[r, g, b]| Color32::from_rgb(r, g, b))
}

/// The edges of a shape. A kind that we do not know shows its points.
pub(crate) fn wireframe(shape: &Shape) -> Vec<[Vec3; 2]> {
    let points: Vec<Vec3> = shape.points.iter().map(|point| Vec3::from(*point)).collect();
    match (&*shape.kind, points.as_slice()) {
        ("text", _) => Vec::new(),
        ("line", _) => joined(&points),
        ("lines", _) => points.as_chunks().0.to_vec(),
        ("polygon", _) => outline(&shape.points),
        ("arrow", &[from, .., to]) => {
            let back = (from - to).clamp_length_max(1.0) * 0.25;
            let aside = back.cross(Vec3::Y).normalize_or(Vec3::X) * back.length() * 0.5;
            vec![[from, to], [to, to + back + aside], [to, to + back - aside]]
        }
        ("box", &[a, b, ..]) => {
            let corner =
                |bits: u8| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), a, b);
            let edges = (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, bits | axis)));
            edges.filter(|(from, to)| from != to).map(|(from, to)| [corner(from), corner(to)]).collect()
        }
        ("sphere", _) => {
            let ring: Vec<_> = arc(Vec3::ZERO, shape.radius.unwrap_or(0.5), 0.0, TAU).collect();
            let turns = [|p: Vec3| p, |p: Vec3| Vec3::new(p.x, p.z, 0.0), |p: Vec3| Vec3::new(0.0, p.x, p.z)];
            let rings = turns.map(|turn| joined(&ring).into_iter().map(move |edge| edge.map(turn)));
            let edges: Vec<_> = rings.into_iter().flatten().collect();
            points
                .iter()
                .flat_map(|centre| edges.iter().map(move |edge| edge.map(|end| end + centre)))
                .collect()
        }
        _ => {
            let arms = Vec3::AXES.map(|axis| axis * shape.radius.unwrap_or(0.1));
            points.iter().flat_map(|point| arms.map(|arm| [point - arm, point + arm])).collect()
        }
    }
}

fn joined(points: &[Vec3]) -> Vec<[Vec3; 2]> {
    points.array_windows().copied().collect()
}

fn outline(polygon: &[[f32; 3]]) -> Vec<[Vec3; 2]> {
    joined(&Vec::from_iter(polygon.iter().chain(polygon.first()).map(|corner| Vec3::from(*corner))))
}

fn add_face(mesh: &mut Mesh, polygon: &[[f32; 3]], colour: Color32) {
    mesh.glass.extend(fan(polygon).flatten().map(|corner| Vertex::unlit(corner + LIFT, colour)));
}

fn add_lines(mesh: &mut Mesh, lines: Vec<[Vec3; 2]>, colour: Color32) {
    mesh.lines.extend(lines.into_iter().flatten().map(|end| Vertex::unlit(end + LIFT, colour)));
}
