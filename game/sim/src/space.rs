//! Distances and bearings as seen from above. A `Vec2` holds x and z.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

/// Two points further apart in height than this many metres are on different floors.
const STOREY: f32 = 1.5;

pub(crate) fn offset(from: Vec3, to: Vec3) -> Vec2 {
    (to - from).xz()
}

pub(crate) fn heading(from: Vec3, to: Vec3) -> Vec2 {
    offset(from, to).normalize_or_zero()
}

pub(crate) fn lift(flat: Vec2) -> Vec3 {
    Vec3::new(flat.x, 0.0, flat.y)
}

/// Whether two points are on one floor and no more than `metres` apart.
pub(crate) fn within(a: Vec3, b: Vec3, metres: f32) -> bool {
    offset(a, b).length_squared() <= metres * metres && (a.y - b.y).abs() <= STOREY
}

/// 0 faces +x, and it turns towards -z.
pub(crate) fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(-direction.y, direction.x)
}

pub(crate) fn facing(yaw: f32) -> Vec2 {
    Vec2::from_angle(-yaw)
}

pub(crate) fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (rise, run) = libm::sincosf(pitch);
    lift(facing(yaw) * run).with_y(rise)
}

/// The same angle, from -π to π.
pub(crate) fn wrap(angle: f32) -> f32 {
    angle - TAU * ((angle + PI) / TAU).floor()
}
