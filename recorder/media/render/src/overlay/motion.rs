//! How a bot tried to move, and what came of it.

use botscope_trace::Prop;
use glam::Vec3;

use super::labels::{Label, Rank};
use super::{Pen, Subject};
use crate::last_seen::valid_feet;
use crate::palette::{GREEN, ORANGE, PINK, SKY, TEXT, YELLOW, lighter};

/// An arrow for a velocity reaches where the bot would be in this many seconds.
const ARROW_SECONDS: f32 = 0.45;
/// A prop that is this near to a bot's feet, in its heights, is what it stands on.
const UNDERFOOT_HEIGHTS: f32 = 0.15;
/// Movement on a deck is measured over this long.
const STEP_SECONDS: f32 = 0.09;

pub(super) fn velocity(pen: &mut Pen, subject: &Subject) {
    let Subject { bot, pose, .. } = subject;
    let from = pose.at(0.1);
    let wanted = bot.want.value().map(Vec3::from);
    if let Some(wanted) = wanted {
        pen.arrow(from, from + wanted * ARROW_SECONDS, 5.0, YELLOW);
    }
    let carried = on_deck(subject);
    let velocity = carried.map_or(pose.velocity, |(_, own)| own);
    pen.arrow(from, from + velocity * ARROW_SECONDS, 2.5, GREEN);

    let speed = velocity.with_y(0.0).length();
    if let Some(wanted) = wanted.filter(|wanted| subject.detailed && wanted.length().max(speed) > 0.05) {
        let game = subject.header.coordinates();
        let mut label = Label::new(Rank::Note, format!("wants {}", game.speed(wanted.length())), YELLOW);
        let deck = carried.map_or(String::new(), |(deck, _)| format!(" on {}", deck.info.name));
        label.add_line(format!("moves {}{deck}", game.speed(speed)), lighter(GREEN));
        pen.label(from + wanted * ARROW_SECONDS, label);
    }
}

/// The moving prop that carries a bot, and the bot's own velocity across it.
fn on_deck<'a>(subject: &Subject<'a>) -> Option<(&'a Prop, Vec3)> {
    let Subject { bot, pose, .. } = subject;
    let (age, earlier) = subject.history.recent(f32::MAX).find(|(age, _)| *age >= STEP_SECONDS)?;
    let feet_then = valid_feet(earlier.bot(bot.id)?)?;
    subject.frame.props.iter().find_map(|deck| {
        let then =
            earlier.prop(deck.id).filter(|then| (then.pos, then.rotation) != (deck.pos, deck.rotation))?;
        let standing_still = Vec3::from(deck.to_world(then.to_local(feet_then.into())));
        let is_underfoot = deck.distance(pose.feet.into()) <= pose.height * UNDERFOOT_HEIGHTS;
        is_underfoot.then(|| (deck, (pose.feet - standing_still) / age))
    })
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
