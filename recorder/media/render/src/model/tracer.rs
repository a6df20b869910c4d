//! Shots as streaks of light.

use botscope_trace::{Event, Frame, Header};
use egui::Color32;
use glam::Vec3;

use super::Mesh;
use crate::{History, Projector, palette};

const SECONDS: f32 = 0.14;
/// In points of the screen.
const LARGEST_SPARK: f32 = 22.0;
const FLASH: Color32 = Color32::from_rgb(255, 240, 170);

pub(crate) fn add_all(mesh: &mut Mesh, header: &Header, history: &History, projector: &Projector) {
    for (age, frame) in history.recent(SECONDS) {
        for shot in frame.events.iter().filter(|event| &*event.kind == "shot") {
            let Some((from, to)) = ends(shot, frame) else { continue };
            let team = shot.bot.and_then(|id| frame.bot(id)?.info.team.clone());
            let glow = palette::lighter(palette::team(header, team.as_deref()));
            let left = 1.0 - age / SECONDS;
            // The shot leaves the gun, which is below and ahead of the eye that aims it.
            let is_own = shot.bot.is_some() && shot.bot == projector.camera.inside;
            let aside = if is_own { projector.camera.right() * 0.2 } else { Vec3::ZERO };
            let muzzle = from.move_towards(to, if is_own { 1.3 } else { 0.9 }) - Vec3::Y * 0.2 + aside;
            let tail = muzzle.lerp(to, (1.0 - left) * 0.6);
            add_streak(mesh, projector, [tail, to], 0.035, glow.gamma_multiply(0.6 * left));
            add_streak(mesh, projector, [tail, to], 0.012, FLASH.gamma_multiply(left));
            add_spark(mesh, projector, to, 0.16 * left);
            if left > 0.6 && !is_own {
                add_spark(mesh, projector, muzzle, 0.12);
            }
        }
    }
}

/// A game that does not say where a shot went may still say at whom.
fn ends(shot: &Event, frame: &Frame) -> Option<(Vec3, Vec3)> {
    let on_body =
        |id, share: f32| frame.bot(id).map(|bot| Vec3::from(bot.pos) + Vec3::Y * bot.info.height() * share);
    let from = shot.pos.map(Vec3::from).or_else(|| on_body(shot.bot?, 0.9))?;
    let aimed_at = || shot.other.or_else(|| frame.bot(shot.bot?)?.state.target.value());
    Some((from, shot.to.map(Vec3::from).or_else(|| on_body(aimed_at()?, 0.7))?))
}

fn add_streak(mesh: &mut Mesh, projector: &Projector, ends: [Vec3; 2], half_width: f32, colour: Color32) {
    let [from, to] = ends;
    let across = (to - from).cross(projector.eye_for(from) - from).normalize_or_zero();
    // Never so thin on the screen that a far one flickers, or so wide that a near one hides the view.
    let [near, far] = ends.map(|end| {
        let scale = projector.scale_at(end);
        across * half_width.min(half_width * 150.0 / scale).max(0.6 / scale)
    });
    mesh.glass_quad([from - near, from + near, to + far, to - far], colour);
}

fn add_spark(mesh: &mut Mesh, projector: &Projector, at: Vec3, size: f32) {
    let size = size.min(LARGEST_SPARK / projector.scale_at(at));
    let (right, up) = (projector.camera.right() * size, projector.camera.up() * size);
    for (long, short) in [(right, up * 0.3), (up, right * 0.3)] {
        mesh.glass_quad([at + long, at + short, at - long, at - short], FLASH);
    }
}
