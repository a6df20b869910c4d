//! Flags, supply points and spawns.

use std::f32::consts::TAU;

use botscope_trace::{Frame, Header, Objective};
use egui::Color32;
use glam::{Affine3A, Quat, Vec3};

use super::Mesh;
use crate::palette::{self, GREEN, NEUTRAL};
use crate::pose::arc;

pub(crate) const POLE_HEIGHT: f32 = 2.6;
const STEEL: Color32 = Color32::from_rgb(150, 156, 164);

pub(crate) fn has_flag(objective: &Objective) -> bool {
    !matches!(&*objective.kind, "spawn" | "resupply")
}

/// The colour of whoever has it now.
pub(crate) fn colour(objective: &Objective, header: &Header, frame: Option<&Frame>) -> Color32 {
    let state = frame.and_then(|frame| frame.state.objectives.get(&objective.name));
    let owner = state.and_then(|state| state.owner.as_deref()).or(objective.team.as_deref());
    owner.map_or(NEUTRAL, |team| palette::team(header, Some(team)))
}

pub(crate) fn add(mesh: &mut Mesh, objective: &Objective, header: &Header, frame: Option<&Frame>) {
    let (centre, radius) = (Vec3::from(objective.pos), objective.radius.unwrap_or(1.5));
    let colour = colour(objective, header, frame);
    let time = frame.map_or(0.0, |frame| (frame.time % 3600.0) as f32);
    add_band(mesh, centre, radius - 0.12..radius, 1.0, colour.gamma_multiply(0.75));
    if has_flag(objective) {
        add_flag(mesh, centre, colour, time);
    } else if &*objective.kind == "resupply" {
        add_supplies(mesh, centre, time);
    }
    if let Some(state) = frame.and_then(|frame| frame.state.objectives.get(&objective.name))
        && let Some(taker) = &state.taker
    {
        let colour = palette::team(header, Some(taker)).gamma_multiply(0.85);
        add_band(mesh, centre, radius - 0.5..radius - 0.18, state.progress.clamp(0.0, 1.0), colour);
    }
}

/// `share` of a ring on the ground.
fn add_band(mesh: &mut Mesh, centre: Vec3, radii: std::ops::Range<f32>, share: f32, colour: Color32) {
    let [inner, outer] = [radii.start, radii.end]
        .map(|radius| Vec::from_iter(arc(centre + Vec3::Y * 0.05, radius.max(0.0), 0.0, -TAU * share)));
    for (inner, outer) in inner.windows(2).zip(outer.windows(2)) {
        mesh.glass_quad([inner[0], outer[0], outer[1], inner[1]], colour);
    }
}

fn add_flag(mesh: &mut Mesh, foot: Vec3, colour: Color32, time: f32) {
    let place = Affine3A::from_translation(foot);
    mesh.block(place, [0.0, 0.04, 0.0], [0.4, 0.08, 0.4], STEEL);
    mesh.block(place, [0.0, POLE_HEIGHT / 2.0, 0.0], [0.06, POLE_HEIGHT, 0.06], STEEL);
    let edge = |step: u8| {
        let out = f32::from(step) * 0.2;
        let top = foot
            + Vec3::new(out, POLE_HEIGHT - 0.04 - out * 0.06, (out * 5.0 - time * 5.0).sin() * out * 0.14);
        [top, top - Vec3::Y * 0.72]
    };
    for step in 0..6 {
        let ([a, b], [d, c]) = (edge(step), edge(step + 1));
        mesh.solid_quad([a, b, c, d], colour);
    }
}

/// It floats, because bots walk through it.
fn add_supplies(mesh: &mut Mesh, centre: Vec3, time: f32) {
    let lift = Vec3::Y * (0.7 + (time * 2.0).sin() * 0.06);
    let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(time), centre + lift);
    mesh.block(place, [0.0; 3], [0.56, 0.42, 0.36], NEUTRAL);
    mesh.block(place, [0.0; 3], [0.3, 0.1, 0.38], GREEN);
    mesh.block(place, [0.0; 3], [0.1, 0.3, 0.38], GREEN);
}
