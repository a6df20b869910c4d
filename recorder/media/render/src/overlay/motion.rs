//! How a bot tried to move, and what came of it.

use glam::Vec3;

use super::labels::{Label, Rank};
use super::{Pen, Subject};
use crate::palette::{GREEN, ORANGE, PINK, SKY, TEXT, YELLOW, lighter};

/// An arrow for a velocity reaches where the bot would be in this many seconds.
const ARROW_SECONDS: f32 = 0.45;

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
        let game = subject.header.coordinates();
        let mut label = Label::new(Rank::Note, format!("wants {}", game.speed(wanted.length())), YELLOW);
        label.add_line(format!("moves {}", game.speed(speed)), lighter(GREEN));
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
            let strength = force.length() * subject.header.coordinates().units_per_metre;
            pen.note(to, format!("{name} {strength:.1}"), colour);
        }
    }
}
