//! What a bot sees, and where it thought of hiding.

use botscope_trace::{Cover, Decision, Header, Phrase};
use glam::Vec3;

use super::{Pen, Subject};
use crate::level::Level;
use crate::palette::{GREEN, NEUTRAL, PINK, YELLOW, lighter};
use crate::pose::arc;

/// The fan shows the angle. At its true range it would cover the level.
const FAN_METRES: f32 = 7.0;
const CHOICE_SECONDS: f32 = 6.0;
/// Places further from the middle of the view than this are left out.
const COVER_METRES: f32 = 25.0;

pub(super) fn vision(pen: &mut Pen, subject: &Subject) {
    let Subject { bot, pose, frame, .. } = subject;
    let colour = lighter(subject.colour);
    let half = bot.info.field_of_view.unwrap_or_default() / 2.0;
    let reach = bot.info.sight_range.unwrap_or(FAN_METRES).min(FAN_METRES);
    let rim: Vec<_> = arc(pose.feet, reach, pose.yaw - half, pose.yaw + half).collect();
    for edge in rim.windows(2) {
        pen.face([pose.feet, edge[0], edge[1]], colour.gamma_multiply(0.13));
    }
    let outline = [pose.feet].into_iter().chain(rim).chain([pose.feet]);
    match subject.in_focus {
        true => pen.line(outline, 1.5, colour),
        false => pen.hairline(outline, colour.gamma_multiply(0.7)),
    }

    let chest_of =
        |id| frame.bot(id).map(|other| Vec3::from(other.pos) + Vec3::Y * other.info.height() * 0.7);
    for percept in
        bot.state.perceived.get().filter(|_| subject.in_focus).into_iter().flat_map(|all| all.iter())
    {
        let Some(at) = percept.pos.map(Vec3::from).or_else(|| chest_of(percept.bot)) else { continue };
        pen.hairline([pose.eye(), at], NEUTRAL.gamma_multiply(0.6));
        pen.dot(at, 3.0, NEUTRAL);
        if &*percept.sense != "sight" {
            pen.note(
                at,
                format!("{} by {}", frame.name_of(percept.bot, subject.header), percept.sense),
                NEUTRAL,
            );
        }
    }
    if let Some(target) = bot.state.target.value().and_then(chest_of) {
        pen.dashed([pose.eye(), target], 2.0, colour);
        pen.cross(target, YELLOW);
    }
}

pub(super) fn cover_places(pen: &mut Pen, level: &Level) {
    let camera = pen.projector.camera;
    for cover in &level.header.cover {
        let at = Vec3::from(cover.pos);
        let is_near = at.distance(camera.target) < COVER_METRES && pen.projector.project(at).is_some();
        if is_near && level.cast(at + Vec3::Y * 0.3, pen.projector.eye_for(at), camera.cutaway).is_none() {
            pen.dot(at, 2.5, NEUTRAL);
            pen.hairline([at, at + cover.facing.map_or(Vec3::ZERO, Vec3::from) * 0.4], NEUTRAL);
        }
    }
}

/// The last decision about cover: the place that won, and why each other lost.
pub(super) fn cover_choice(pen: &mut Pen, subject: &Subject) {
    let Subject { header, frame, .. } = subject;
    let is_about_cover = |decision: &&Decision| {
        let mut options = decision.chosen.iter().chain(decision.rejected.iter().map(|lost| &lost.option));
        options.any(|option| cover_named(option, header).is_some())
    };
    let lately = subject.history.recent(CHOICE_SECONDS).filter_map(|(_, frame)| frame.bot(subject.bot.id));
    let Some(decision) = lately.flat_map(|bot| bot.decisions.iter().rev()).find(is_about_cover) else {
        return;
    };
    for lost in decision.rejected.iter().filter(|_| subject.detailed) {
        if let Some(cover) = cover_named(&lost.option, header) {
            pen.cross(cover.pos.into(), PINK);
            pen.note(cover.pos.into(), frame.say(&lost.reason, header), lighter(PINK));
        }
    }
    if let Some((chosen, cover)) =
        decision.chosen.as_ref().and_then(|chosen| Some((chosen, cover_named(chosen, header)?)))
    {
        pen.ring(cover.pos.into(), 0.45, 3.0, GREEN);
        pen.dashed([subject.pose.feet, cover.pos.into()], 1.5, GREEN);
        if subject.detailed {
            pen.note(cover.pos.into(), format!("takes {}", frame.say(chosen, header)), lighter(GREEN));
        }
    }
}

/// `cover 14`, whether the number is a value of the phrase or a part of its text.
fn cover_named<'a>(phrase: &Phrase, header: &'a Header) -> Option<&'a Cover> {
    let number = phrase.template.strip_prefix("cover ")?;
    let index = match number.starts_with('{') {
        true => phrase.values.first()?.as_f64()? as usize,
        false => number.parse().ok()?,
    };
    header.cover.get(index)
}
