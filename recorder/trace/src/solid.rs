//! The geometry of props. It is spelt out so that a game that records needs no maths library.

use std::{array, f32::consts::TAU};

use crate::{PropShape, Quat, Vec3};

pub const UNTURNED: Quat = [0.0, 0.0, 0.0, 1.0];

const CYLINDER_SIDES: usize = 16;

pub fn add(a: Vec3, b: Vec3) -> Vec3 {
    array::from_fn(|axis| a[axis] + b[axis])
}

pub fn sub(a: Vec3, b: Vec3) -> Vec3 {
    array::from_fn(|axis| a[axis] - b[axis])
}

fn scale(vector: Vec3, factor: f32) -> Vec3 {
    vector.map(|axis| axis * factor)
}

fn dot(a: Vec3, b: Vec3) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vec3, b: Vec3) -> Vec3 {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn length(vector: Vec3) -> f32 {
    dot(vector, vector).sqrt()
}

pub fn rotate([x, y, z, w]: Quat, vector: Vec3) -> Vec3 {
    let twice = scale(cross([x, y, z], vector), 2.0);
    add(add(vector, scale(twice, w)), cross([x, y, z], twice))
}

pub fn turn_about_y(radians: f32) -> Quat {
    let (sin, cos) = (radians / 2.0).sin_cos();
    [0.0, sin, 0.0, cos]
}

/// One that is near enough is kept to the bit, so that reading a recording changes nothing.
pub fn normalised(rotation: Quat) -> Quat {
    let length = rotation.iter().map(|part| part * part).sum::<f32>().sqrt();
    if (length - 1.0).abs() < 1e-4 {
        rotation
    } else if length.is_normal() {
        rotation.map(|part| part / length)
    } else {
        UNTURNED
    }
}

pub fn triangles(shape: &PropShape) -> Vec<[Vec3; 3]> {
    match *shape {
        PropShape::Box(size) => {
            let [x, _, z] = scale(size, 0.5);
            prism(&[[x, z], [x, -z], [-x, -z], [-x, z]], size[1])
        }
        PropShape::Cylinder { radius, height } => {
            let corner = |side: usize| {
                let (sin, cos) = (TAU * side as f32 / CYLINDER_SIDES as f32).sin_cos();
                [radius * cos, -radius * sin]
            };
            prism(&array::from_fn::<_, CYLINDER_SIDES, _>(corner), height)
        }
        PropShape::Mesh(ref mesh) => mesh
            .triangles
            .iter()
            .map(|triangle| triangle.map(|index| mesh.vertices[index as usize]))
            .collect(),
    }
}

/// `outline` is convex, as x and z, and anticlockwise from above.
fn prism(outline: &[[f32; 2]], height: f32) -> Vec<[Vec3; 3]> {
    let top = |corner: usize| [outline[corner][0], height / 2.0, outline[corner][1]];
    let bottom = |corner: usize| [outline[corner][0], -height / 2.0, outline[corner][1]];
    let mut triangles = Vec::new();
    for corner in 0..outline.len() {
        let next = (corner + 1) % outline.len();
        triangles.push([bottom(corner), bottom(next), top(next)]);
        triangles.push([bottom(corner), top(next), top(corner)]);
        if corner > 0 && next > 0 {
            triangles.push([top(0), top(corner), top(next)]);
            triangles.push([bottom(0), bottom(next), bottom(corner)]);
        }
    }
    triangles
}

pub fn distance(shape: &PropShape, point: Vec3) -> f32 {
    let beyond = |distance: f32, limit: f32| (distance.abs() - limit).max(0.0);
    match *shape {
        PropShape::Box(size) => length(array::from_fn(|axis| beyond(point[axis], size[axis] / 2.0))),
        PropShape::Cylinder { radius, height } => {
            beyond(point[0].hypot(point[2]), radius).hypot(beyond(point[1], height / 2.0))
        }
        PropShape::Mesh(_) => {
            triangles(shape).into_iter().map(|it| triangle_distance(it, point)).fold(f32::INFINITY, f32::min)
        }
    }
}

/// A point that lies over the triangle is nearest to its plane, and any other to an edge.
fn triangle_distance([a, b, c]: [Vec3; 3], point: Vec3) -> f32 {
    let normal = cross(sub(b, a), sub(c, a));
    let edges = [(a, b), (b, c), (c, a)];
    if edges.iter().all(|&(from, to)| dot(cross(sub(to, from), sub(point, from)), normal) > 0.0) {
        return dot(sub(point, a), normal).abs() / length(normal);
    }
    edges.into_iter().map(|(from, to)| segment_distance(from, to, point)).fold(f32::INFINITY, f32::min)
}

fn segment_distance(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    let (along, offset) = (sub(to, from), sub(point, from));
    let share = (dot(offset, along) / dot(along, along).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    length(sub(offset, scale(along, share)))
}
