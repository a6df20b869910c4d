//! What is in a bot's way, and what that thing is called.

use botscope_trace::{Contact, Coordinates, Prop, Text};
use glam::Vec3;

use super::{Pen, Subject};
use crate::palette::{PINK, lighter};
use crate::pose::direction;
use crate::prop;

/// A contact can last a single frame, so it lingers long enough to be read.
const CONTACT_SECONDS: f32 = 0.4;
/// What a contact does not name is looked for this far from the bot's middle, in its radii.
pub(super) const REACH_RADII: f32 = 1.6;

/// What a bot touches.
enum Obstacle<'a> {
    Prop(&'a Prop),
    /// A part of the level, or a collider of which the recording has only the name.
    Named(&'a Text),
}

pub(super) fn contacts(pen: &mut Pen, subject: &Subject) {
    let pose = subject.pose;
    let mut lately = subject
        .history
        .recent(CONTACT_SECONDS)
        .filter_map(|(_, frame)| frame.bot(subject.bot.id)?.contacts.get());
    let mut said = Vec::new();
    for contact in lately.find(|contacts| !contacts.is_empty()).into_iter().flatten() {
        let away = away_from(contact, subject);
        let height = match (&*contact.kind, contact.measured) {
            ("step" | "ceiling", Some(measured)) => measured,
            ("step" | "slope", _) => pose.height * 0.15,
            ("ceiling", _) => pose.height,
            _ => pose.height * 0.5,
        };
        let at = pose.feet - away * pose.radius + Vec3::Y * height;
        let (across, up) = (away.cross(Vec3::Y) * pose.radius, Vec3::Y * pose.height * 0.09);
        let patch = [at + across + up, at + across - up, at - across - up, at - across + up];
        pen.face(patch, PINK.gamma_multiply(0.55));
        pen.line(patch.into_iter().chain([patch[0]]), 2.0, PINK);

        if !subject.detailed {
            continue;
        }
        // A step's own top is at the height that was measured, so look just under it.
        let obstacle = obstacle(contact, subject, pose.feet + Vec3::Y * height * 0.9, -away);
        let words = describe(contact, obstacle.as_ref(), subject);
        if !said.contains(&words) {
            let surface = match obstacle {
                Some(Obstacle::Prop(prop)) => prop::surface(prop),
                Some(Obstacle::Named(name)) => subject.level.part(name),
                None => Vec::new(),
            };
            prop::outline(&surface).into_iter().for_each(|edge| pen.hairline(edge, lighter(PINK)));
            pen.note(at + up, words.clone(), lighter(PINK));
            said.push(words);
        }
    }
}

/// The level direction from the obstacle to the bot.
pub(super) fn away_from(contact: &Contact, subject: &Subject) -> Vec3 {
    let pose = subject.pose;
    let blocker = contact.bot.and_then(|id| subject.frame.bot(id));
    let away = contact.normal.map(Vec3::from).or(blocker.map(|other| pose.feet - Vec3::from(other.pos)));
    let away = away.or(subject.bot.want.value().map(|want| -Vec3::from(want))).unwrap_or_default();
    away.with_y(0.0).normalize_or(-direction(pose.yaw, 0.0))
}

/// What the contact names, or else what lies that way from a point inside the bot.
fn obstacle<'a>(contact: &'a Contact, subject: &Subject<'a>, from: Vec3, way: Vec3) -> Option<Obstacle<'a>> {
    if contact.bot.is_some() || &*contact.kind == "bot" {
        return None;
    }
    let mut props = subject.frame.props.iter();
    if let Some(name) = &contact.object {
        let distance = |prop: &Prop| prop.distance(from.into());
        let nearest =
            props.filter(|prop| prop.info.name == *name).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        return Some(nearest.map_or(Obstacle::Named(name), Obstacle::Prop));
    }
    let to = from + way * subject.pose.radius * REACH_RADII;
    let is_touched = |prop: &&Prop| {
        !prop::is_open(prop) && prop::surface(prop).iter().any(|face| face.is_between(from, to))
    };
    props
        .find(is_touched)
        .map(Obstacle::Prop)
        .or_else(|| subject.level.part_between(from, to).map(Obstacle::Named))
}

fn describe(contact: &Contact, obstacle: Option<&Obstacle>, subject: &Subject) -> String {
    let length = |metres| to_a_centimetre(metres, &subject.header.coordinates());
    let name = match (contact.bot, obstacle) {
        (Some(other), _) => Some(subject.frame.name_of(other, subject.header).to_string()),
        (_, Some(Obstacle::Prop(prop))) => Some(prop::title(prop)),
        (_, Some(Obstacle::Named(name))) => Some(name.to_string()),
        (None, None) => None,
    };
    let measure = match (&*contact.kind, contact.measured.zip(contact.limit)) {
        ("step", Some((height, most))) => Some(format!("step {}, climbs {}", length(height), length(most))),
        ("ceiling", Some((height, least))) => {
            Some(format!("ceiling {}, needs {}", length(height), length(least)))
        }
        ("slope", Some((angle, most))) => {
            Some(format!("slope {:.0}°, climbs {:.0}°", angle.to_degrees(), most.to_degrees()))
        }
        _ => None,
    };
    match (name, measure) {
        (Some(name), Some(measure)) => format!("{name}: {measure}"),
        (Some(name), None) => format!("blocked by {name}"),
        (None, Some(measure)) => measure,
        (None, None) => format!("blocked: {}", contact.kind),
    }
}

/// As a report gives a length that is held against a limit.
fn to_a_centimetre(metres: f32, game: &Coordinates) -> String {
    let decimals = (100.0 / game.units_per_metre).log10().round().max(0.0) as usize;
    format!("{:.decimals$} {}", metres * game.units_per_metre, game.unit.symbol())
}

#[cfg(test)]
mod tests {
    use botscope_trace::Unit;

    use super::*;

    #[test]
    fn a_clearance_is_given_to_a_centimetre_in_any_unit() {
        let mut game = Coordinates::default();
        assert_eq!(to_a_centimetre(1.55, &game), "1.55 m");
        (game.units_per_metre, game.unit) = (100.0, Unit::Centimetres);
        assert_eq!(to_a_centimetre(1.55, &game), "155 cm");
    }
}
