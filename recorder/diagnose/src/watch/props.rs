//! The doors, lifts, crates and decks around a bot.

use botscope_trace::{Bot, Contact, Frame, Prop, PropId};
use glam::{Vec3, Vec3Swizzles};

use crate::{
    route,
    tuning::watch::{AHEAD_RADII, DECK_SECONDS, LINK_PROP_RADII, UNDERFOOT_HEIGHTS},
};

/// Which props have moved lately. Only those can carry a bot, so only those are looked for under each.
#[derive(Debug, Default)]
pub(crate) struct Movers {
    /// Each prop's id and pose in the frame before, and the play time at which it last moved. In order of id.
    known: Vec<(PropId, Pose, Option<f64>)>,
    moving: Vec<Prop>,
}

type Pose = ([f32; 3], [f32; 4]);

impl Movers {
    pub fn follow(&mut self, frame: &Frame, played: f64) {
        if !self.known.iter().map(|it| it.0).eq(frame.props.iter().map(|prop| prop.id)) {
            let kept = |prop: &Prop| match self.known.binary_search_by_key(&prop.id, |it| it.0) {
                Ok(index) => self.known[index],
                Err(_) => (prop.id, (prop.pos, prop.rotation), None),
            };
            self.known = frame.props.iter().map(kept).collect();
        }
        self.moving.clear();
        for (prop, (_, pose, moved)) in frame.props.iter().zip(&mut self.known) {
            if *pose != (prop.pos, prop.rotation) {
                (*pose, *moved) = ((prop.pos, prop.rotation), Some(played));
            }
            if moved.is_some_and(|then| played - then <= DECK_SECONDS) {
                self.moving.push(prop.clone());
            }
        }
    }

    /// The moving prop that a bot stands on or in.
    pub(super) fn under(&self, bot: &Bot) -> Option<&Prop> {
        self.moving.iter().find(|prop| prop.distance(bot.pos) <= UNDERFOOT_HEIGHTS * bot.info.height())
    }
}

/// The prop that a contact is with: the one that it names, or for an unnamed obstacle the one that is there.
pub(super) fn touched<'a>(frame: &'a Frame, bot: &Bot, contact: &Contact) -> Option<&'a Prop> {
    let away = contact
        .normal
        .map(Vec3::from)
        .or_else(|| route::heading(bot).map(|way| Vec3::new(-way.x, 0.0, -way.y)));
    let surface = waist(bot) - away.unwrap_or_default() * route::radius(bot);
    let distance = |prop: &&Prop| prop.distance(surface.into());
    let candidates = frame.props.iter().filter(|prop| match &contact.object {
        Some(name) => prop.info.name == *name,
        None => is_solid(prop) && distance(prop) <= route::radius(bot) / 2.0,
    });
    candidates.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The prop that a bot would walk into in its next few radii.
pub(super) fn ahead<'a>(frame: &'a Frame, bot: &Bot) -> Option<&'a Prop> {
    let (way, radius) = (route::heading(bot)?, route::radius(bot));
    let is_blocking = |prop: &&Prop, steps: u8| {
        let probe = waist(bot) + Vec3::new(way.x, 0.0, way.y) * radius * f32::from(steps);
        // What it is inside of carries it, and is not in its way.
        is_solid(prop) && prop.distance(probe.into()) < radius / 2.0 && prop.distance(waist(bot).into()) > 0.0
    };
    (1..=AHEAD_RADII).find_map(|steps| frame.props.iter().find(|prop| is_blocking(prop, steps)))
}

/// The nearest prop of the kind of the link that a bot uses or waits for, on any floor.
pub(super) fn of_link<'a>(frame: &'a Frame, bot: &Bot) -> Option<&'a Prop> {
    let link = bot.state.link.get()?;
    let distance = |prop: &&Prop| Vec3::from(prop.pos).xz().distance(Vec3::from(bot.pos).xz());
    let is_it =
        |prop: &&Prop| prop.info.kind == *link && distance(prop) <= LINK_PROP_RADII * route::radius(bot);
    frame.props.iter().filter(is_it).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// A game may say that a door is open, and leave its shape where it was.
fn is_solid(prop: &Prop) -> bool {
    prop.state.get().is_none_or(|state| &**state != "open")
}

fn waist(bot: &Bot) -> Vec3 {
    Vec3::from(bot.pos) + Vec3::Y * bot.info.height() / 2.0
}
