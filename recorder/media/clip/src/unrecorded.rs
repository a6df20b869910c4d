//! A stand-in for what stops a stuck bot, when the recording has nothing there.
//!
//! A crate that was placed after the level was exported is in no geometry, so its bot would seem to be
//! held by thin air.

use botscope_render::palette::{PINK, lighter};
use botscope_render::{History, Overlay, Pen, Projector, Scene, View};
use botscope_trace::{Bot, Frame};
use egui::{Painter, Rect};
use glam::Vec3;

use crate::side_view::way_to;

/// Whatever is this near to a bot's middle, in its radii, may be what it touches.
const REACH_RADII: f32 = 1.6;

/// Draws a dashed block in front of the focus while it is stuck. The block's size is a guess.
pub fn paint_unrecorded_obstacle(
    painter: &Painter,
    rect: Rect,
    scene: &Scene,
    history: &History,
    view: &View,
) {
    let is_stuck = view.marks.iter().any(|mark| mark.bot == view.focus);
    let frame =
        history.frame().filter(|_| is_stuck && view.overlays.has(Overlay::Contacts) && !view.over_video);
    let Some((frame, bot)) = frame.and_then(|frame| Some((frame, frame.bot(view.focus?)?))) else { return };
    let Some(towards) = way_to_unrecorded(scene, frame, bot) else { return };

    let radius = bot.info.radius();
    let near = history.feet_of(bot) + towards * radius;
    let (across, deep) = (towards.cross(Vec3::Y) * radius * 1.5, towards * radius * 2.0);
    let base = [near + across, near - across, near - across + deep, near + across + deep];
    let top = base.map(|corner| corner + Vec3::Y * bot.info.height() * 0.7);

    let (painter, projector) = (painter.with_clip_rect(rect), Projector::new(&view.camera, rect));
    let mut pen = Pen::new(&painter, &projector);
    for face in [[base[0], base[1], top[1], top[0]], top] {
        pen.face(face, PINK.gamma_multiply(0.25));
    }
    for corner in 0..4 {
        let next = (corner + 1) % 4;
        pen.dashed([base[next], base[corner], top[corner], top[next]], 1.5, PINK);
    }
    // The renderer's own labels are over the bot, so this goes on the ground at the far end.
    let aside = if across.dot(view.camera.eye - near) > 0.0 { across } else { -across };
    pen.note(near + deep * 1.5 + aside * 1.5, "not in the recorded level".to_owned(), lighter(PINK));
    pen.finish();
}

/// The level direction to something upright that a bot touches, and that is neither level nor prop.
fn way_to_unrecorded(scene: &Scene, frame: &Frame, bot: &Bot) -> Option<Vec3> {
    let contacts = bot.contacts.get()?;
    let contact = contacts.iter().find(|it| it.bot.is_none() && matches!(&*it.kind, "wall" | "dynamic"))?;
    let towards = way_to(contact, bot)?;

    let reach = bot.info.radius() * REACH_RADII;
    let heights = [0.05, 0.5, 0.95].map(|share| Vec3::from(bot.pos) + Vec3::Y * bot.info.height() * share);
    let is_recorded = heights.into_iter().any(|from| {
        // A corner is touched a little to one side of its normal.
        let ways = [-0.7, 0.0, 0.7].map(|aside| (towards + towards.cross(Vec3::Y) * aside).normalize());
        ways.into_iter().any(|way| scene.cast(from, from + way * reach, None).is_some())
            || frame.props.iter().any(|prop| prop.distance(from.into()) < reach)
    });
    (!is_recorded).then_some(towards)
}
