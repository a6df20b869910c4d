//! A flat world's bot. It is drawn over the level, so one that is inside a wall still shows.

use std::f32::consts::TAU;

use egui::Color32;

use super::{Pen, Subject};
use crate::palette;
use crate::pose::{arc, direction};

const INK: Color32 = Color32::from_rgb(16, 22, 32);

pub(super) fn draw(pen: &Pen, subject: &Subject) {
    let Subject { bot, pose, .. } = subject;
    let is_in_view = pen.projector.may_see(pose.feet - pose.radius, pose.feet + pose.radius);
    if pose.is_lost || !is_in_view || pen.projector.camera.inside == Some(bot.id) {
        return;
    }
    let rim = arc(pose.feet, pose.radius, 0.0, TAU);
    let is_alive = bot.state.is_alive();
    pen.face(rim.clone(), if is_alive { subject.colour } else { palette::dead(subject.colour) });
    pen.hairline(rim, INK);
    if is_alive {
        let corner =
            |turn: f32, share: f32| pose.feet + direction(pose.yaw + turn, 0.0) * pose.radius * share;
        pen.face([corner(0.0, 0.95), corner(1.2, 0.45), corner(-1.2, 0.45)], INK);
    }
}
