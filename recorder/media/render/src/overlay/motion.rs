//! How a bot tried to move, and what came of it.

use botscope_trace::Contact;
use glam::Vec3;

use super::labels::{Label, Rank};
use super::{Pen, Subject};
use crate::palette::{GREEN, ORANGE, PINK, SKY, TEXT, YELLOW, lighter};
use crate::pose::direction;

/// An arrow for a velocity reaches where the bot would be in this many seconds.
const ARROW_SECONDS: f32 = 0.45;
/// A contact can last a single frame, so it lingers long enough to be read.
const CONTACT_SECONDS: f32 = 0.4;

pub(super) fn velocity(pen: &mut Pen, subject: &Subject) {
    let Subject { bot, pose, .. } = subject;
    let from = pose.at(0.1);
    let wanted = bot.want.value().map(Vec3::from);
    if let Some(wanted) = wanted {
        pen.arrow(from, from + wanted * ARROW_SECONDS, 5.0, YELLOW);
    }
    pen.arrow(from, from + pose.velocity * ARROW_SECONDS, 2.5, GREEN);

    let speed = pose.velocity.with_y(0.0).length();
    if let Some(wanted) = wanted.filter(|wanted| subject.detailed && wanted.length().max(speed) > 0.05) {
        let mut label = Label::new(Rank::Note, format!("wants {:.1} m/s", wanted.length()), YELLOW);
        label.add_line(format!("moves {speed:.1} m/s"), lighter(GREEN));
        pen.label(from + wanted * ARROW_SECONDS, label);
    }
}

pub(super) fn forces(pen: &mut Pen, subject: &Subject) {
    let from = subject.pose.at(0.5);
    let terms = subject.bot.forces.get().into_iter().flatten();
    for ((name, force), colour) in terms.zip([SKY, ORANGE, PINK, TEXT, GREEN].into_iter().cycle()) {
        let force = Vec3::from(*force);
        let to = from + (force * ARROW_SECONDS).clamp_length_max(4.0);
        pen.arrow(from, to, 3.0, colour);
        if subject.detailed && force.length() > 0.05 {
            pen.note(to, format!("{name} {:.1}", force.length()), colour);
        }
    }
}

pub(super) fn contacts(pen: &mut Pen, subject: &Subject) {
    let pose = subject.pose;
    let lately = subject
        .history
        .recent(CONTACT_SECONDS)
        .filter_map(|(_, frame)| frame.bot(subject.bot.id)?.contacts.get());
    let mut said = Vec::new();
    for contact in lately.into_iter().find(|contacts| !contacts.is_empty()).into_iter().flatten() {
        let blocker = contact.bot.and_then(|id| subject.frame.bot(id));
        let away = contact.normal.map(Vec3::from).or(blocker.map(|other| pose.feet - Vec3::from(other.pos)));
        let away = away.or(subject.bot.want.value().map(|want| -Vec3::from(want))).unwrap_or_default();
        let away = away.with_y(0.0).normalize_or(-direction(pose.yaw, 0.0));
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
        let words = describe(contact, subject);
        if subject.detailed && !said.contains(&words) {
            pen.note(at + up, words.clone(), lighter(PINK));
            said.push(words);
        }
    }
}

fn describe(contact: &Contact, subject: &Subject) -> String {
    match (&*contact.kind, contact.bot, contact.measured.zip(contact.limit)) {
        (_, Some(other), _) => format!("blocked by {}", subject.frame.name_of(other, subject.header)),
        ("step", _, Some((height, most))) => format!("step {height:.2} m, climbs {most:.2} m"),
        ("ceiling", _, Some((height, least))) => format!("ceiling {height:.2} m, needs {least:.2} m"),
        ("slope", _, Some((angle, most))) => {
            format!("slope {:.0}°, climbs {:.0}°", angle.to_degrees(), most.to_degrees())
        }
        (kind, ..) => match &contact.object {
            Some(object) => format!("blocked by {object}"),
            None => format!("blocked: {kind}"),
        },
    }
}
