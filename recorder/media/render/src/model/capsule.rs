//! Another game's bot, as the plain shape that its collider has.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::Color32;
use glam::{Affine3A, Quat, Vec3};

use super::Mesh;
use crate::palette;
use crate::pose::{Pose, direction};

const SIDES: u8 = 16;
const RINGS_IN_A_CAP: u8 = 4;
const VISOR: Color32 = Color32::from_rgb(16, 22, 32);

pub(crate) fn add(mesh: &mut Mesh, pose: &Pose, colour: Color32, alive: bool) {
    let Pose { feet, yaw, radius, .. } = *pose;
    let height = if alive { pose.height } else { pose.height.min(radius) };
    let colour = if alive { colour } else { palette::dead(colour) };
    // A body that is wider than it is tall has squashed ends.
    let cap = radius.min(height / 2.0);
    let angles = (0..=RINGS_IN_A_CAP).map(|ring| FRAC_PI_2 * f32::from(ring) / f32::from(RINGS_IN_A_CAP));
    let bottom = angles.clone().map(|angle| (radius * angle.sin(), cap - cap * angle.cos()));
    let top = angles.map(|angle| (radius * angle.cos(), height - cap + cap * angle.sin()));
    let rings = Vec::from_iter(bottom.chain(top));
    for side in 0..SIDES {
        let [left, right] =
            [side, side + 1].map(|side| direction(yaw + TAU * f32::from(side) / f32::from(SIDES), 0.0));
        let corner = |out: Vec3, (radius, height): (f32, f32)| feet + out * radius + Vec3::Y * height;
        for &[low, high] in rings.array_windows() {
            mesh.solid_quad(
                [corner(left, low), corner(right, low), corner(right, high), corner(left, high)],
                colour,
            );
        }
    }
    if alive {
        mesh.contact_shadow(feet, radius);
        // It juts out, so that it shows from above and from the side as well.
        let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), feet);
        mesh.block(
            place,
            [radius * 0.8, height - cap * 0.85, 0.0],
            [radius * 0.8, cap * 0.4, radius * 0.8],
            VISOR,
        );
    }
}

/// The same from far away.
pub(crate) fn add_distant(mesh: &mut Mesh, pose: &Pose, colour: Color32, alive: bool) {
    let (height, colour) =
        if alive { (pose.height, colour) } else { (pose.height.min(pose.radius), palette::dead(colour)) };
    let (place, width) =
        (Affine3A::from_rotation_translation(Quat::from_rotation_y(pose.yaw), pose.feet), pose.radius * 1.6);
    mesh.block(place, [0.0, height / 2.0, 0.0], [width, height, width], colour);
}
