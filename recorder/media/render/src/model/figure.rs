//! A bot of our own game, as a soldier whose team, facing and stance read from far away.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::Color32;
use glam::{Affine3A, Quat, Vec3};

use super::Mesh;
use crate::palette;
use crate::pose::Pose;

const GEAR: Color32 = Color32::from_rgb(44, 48, 56);
const SKIN: Color32 = Color32::from_rgb(226, 190, 160);
const VISOR: Color32 = Color32::from_rgb(16, 22, 32);
/// The model below is this tall and this wide in radius, and is scaled to each bot.
const HEIGHT: f32 = 1.8;
const RADIUS: f32 = 0.4;
const STRIDES_A_SECOND: f64 = 1.6;

pub(crate) struct Figure {
    pub pose: Pose,
    pub standing_height: f32,
    pub colour: Color32,
    pub alive: bool,
    /// Seconds, offset for each bot so that a squad does not march in step.
    pub time: f64,
}

impl Figure {
    /// The model faces +x, with its right hand towards +z.
    pub fn add_to(&self, mesh: &mut Mesh) {
        let Pose { feet, yaw, radius, crouching, velocity, .. } = self.pose;
        let scale = Vec3::new(radius / RADIUS, self.standing_height / HEIGHT, radius / RADIUS);
        let mut root = Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_y(yaw), feet);
        let mut colour = self.colour;
        if self.alive {
            mesh.contact_shadow(feet, radius);
        } else {
            root *= joint([0.9, 0.18, 0.0], FRAC_PI_2);
            colour = palette::dead(colour);
        }
        let crouching = crouching && self.alive;
        let pace = if self.alive { (velocity.with_y(0.0).length() / 3.0).min(1.0) } else { 0.0 };
        let stride = ((self.time * STRIDES_A_SECOND).fract() as f32 * TAU).sin() * pace;

        let (hip_height, thigh, knee, lean) =
            if crouching { (0.36, 1.45, -2.35, -0.5) } else { (0.88, 0.0, 0.0, 0.0) };
        let trousers = colour.lerp_to_gamma(GEAR, 0.55);
        for side in [-1.0, 1.0] {
            let swing = stride * side * if crouching { 0.2 } else { 0.6 };
            let hip =
                root * joint([if crouching { -0.16 } else { 0.0 }, hip_height, 0.13 * side], thigh + swing);
            mesh.block(hip, [0.0, -0.22, 0.0], [0.2, 0.48, 0.2], trousers);
            let shin = hip * joint([0.0, -0.44, 0.0], knee - (0.35 * pace - swing).max(0.0) * pace);
            mesh.block(shin, [0.0, -0.18, 0.0], [0.17, 0.36, 0.17], trousers);
            mesh.block(shin, [0.04, -0.38, 0.0], [0.28, 0.12, 0.18], GEAR);
        }

        let chest = root * joint([if crouching { -0.16 } else { 0.0 }, hip_height, 0.0], lean - 0.08 * pace);
        mesh.block(chest, [0.0, 0.31, 0.0], [0.3, 0.56, 0.5], colour);
        mesh.block(chest, [0.0, 0.02, 0.0], [0.32, 0.09, 0.5], GEAR);
        mesh.block(chest, [-0.22, 0.34, 0.0], [0.15, 0.36, 0.3], trousers);
        let aim = if self.alive { self.pose.pitch - lean } else { -1.3 };
        add_head(
            mesh,
            chest * joint([0.02, if crouching { 0.52 } else { 0.59 }, 0.0], aim.max(-0.4) * 0.7),
            colour,
        );
        add_arms(mesh, chest * joint([0.0, 0.48, 0.0], aim), colour);
    }
}

fn add_head(mesh: &mut Mesh, neck: Affine3A, colour: Color32) {
    mesh.block(neck, [0.0, 0.11, 0.0], [0.23, 0.22, 0.22], SKIN);
    mesh.block(neck, [-0.02, 0.25, 0.0], [0.32, 0.15, 0.3], colour);
    mesh.block(neck, [0.11, 0.155, 0.0], [0.08, 0.075, 0.25], VISOR);
}

fn add_arms(mesh: &mut Mesh, shoulders: Affine3A, colour: Color32) {
    for (side, reach, inwards) in [(1.0, 0.36, 0.45), (-1.0, 0.56, -0.62)] {
        mesh.block(
            shoulders,
            [0.0, 0.02, 0.31 * side],
            [0.22, 0.17, 0.14],
            Color32::WHITE.lerp_to_gamma(colour, 0.6),
        );
        let arm = shoulders * joint([0.0, -0.05, 0.3 * side], -0.22) * Affine3A::from_rotation_y(inwards);
        mesh.block(arm, [reach / 2.0, 0.0, 0.0], [reach, 0.12, 0.12], colour);
    }
    mesh.block(shoulders, [0.4, -0.08, 0.1], [0.52, 0.12, 0.07], GEAR);
    mesh.block(shoulders, [0.78, -0.06, 0.1], [0.28, 0.045, 0.045], VISOR);
}

/// A hinge at `place`, turned so that a positive angle lifts what points forwards.
fn joint(place: [f32; 3], angle: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_z(angle), place.into())
}
