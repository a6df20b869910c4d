//! Another run's bots, as outlines that show through walls.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Pen;
use crate::palette::{TEXT, YELLOW};
use crate::pose::arc;
use crate::{Ghost, Lens};

pub(super) fn draw(pen: &mut Pen, ghost: &Ghost) {
    let Ghost { feet, radius, height, .. } = *ghost;
    if !feet.is_finite() || !pen.projector.may_see(feet - radius, feet + radius + Vec3::Y * height) {
        return;
    }
    let colour = if ghost.is_stuck { YELLOW } else { TEXT };
    let fill = colour.gamma_multiply(0.22);
    let mut top = feet - Vec3::Z * radius;
    match pen.projector.camera.lens {
        Lens::TopDown { .. } => {
            pen.face(arc(feet, radius, 0.0, TAU), fill);
            pen.ring(feet, radius, 1.5, colour);
        }
        Lens::Perspective { .. } => {
            let outline = capsule(ghost, pen.projector.camera.eye);
            pen.face(outline.iter().copied(), fill);
            pen.line(outline.iter().chain(outline.first()).copied(), 1.5, colour.gamma_multiply(0.8));
            top = feet + Vec3::Y * height;
        }
    }
    if let Some(twin) = ghost.tied_to {
        pen.dashed([feet, twin], 1.5, colour.gamma_multiply(0.8));
    }
    if let Some(label) = &ghost.label {
        pen.note(top, label.clone(), colour);
    }
}

/// Upright, and turned to face the eye.
fn capsule(ghost: &Ghost, eye: Vec3) -> Vec<Vec3> {
    const CORNERS: u8 = 10;
    let across = (ghost.feet - eye).cross(Vec3::Y).normalize_or(Vec3::X) * ghost.radius;
    let cap = Vec3::Y * ghost.radius.min(ghost.height / 2.0);
    let half = |centre: Vec3, sign: f32| {
        let angles = (0..=CORNERS).map(|corner| f32::from(corner) / f32::from(CORNERS) * TAU / 2.0);
        angles.map(move |angle| centre + (across * angle.cos() + cap * angle.sin()) * sign)
    };
    half(ghost.feet + Vec3::Y * ghost.height - cap, 1.0).chain(half(ghost.feet + cap, -1.0)).collect()
}
