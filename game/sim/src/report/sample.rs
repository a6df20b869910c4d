//! One player's part of a frame.

use botscope_trace::{Arg, BotDraft, Draft};
use botscope_world::Obstacle;
use glam::Vec3;

use super::held::has_changed;
use super::props;
use crate::arena::Arena;
use crate::bot::{Bot, MOST_PERCEPTS, Navigator, Sense};
use crate::rules::{Character, Slot};
use crate::space::lift;

/// Where an enemy is believed to be matters only while it is out of sight.
type Perceived = [Option<(Slot, Sense, Option<Vec3>)>; MOST_PERCEPTS];

/// The held fields as they were last written.
#[derive(Clone, Default)]
pub(super) struct Held {
    health: Option<f32>,
    crouching: Option<bool>,
    blackboard: Option<(u32, Option<usize>)>,
    on_navmesh: Option<bool>,
    behaviour: Option<u32>,
    hold: Option<Option<&'static str>>,
    link: Option<Option<&'static str>>,
    goal: Option<Option<Vec3>>,
    path: Option<u32>,
    waypoint: Option<Option<u32>>,
    target: Option<Option<Slot>>,
    perceived: Option<Perceived>,
    /// The navigator's last revision, and the frame that first showed it.
    planned: (u32, u64),
}

impl Held {
    /// Makes the next frame write every field.
    pub fn forget(&mut self) {
        *self = Self { planned: self.planned, ..Self::default() };
    }

    pub fn write(&mut self, me: &Character, bot: Option<&Bot>, arena: &Arena, frame: u64, draft: &mut Draft) {
        let sample = &mut draft.bot(me.slot.id(), me.position());
        sample.vel(me.velocity).yaw(me.yaw).pitch(me.pitch);
        write_contacts(me, arena, sample);
        if has_changed(&mut self.health, me.health.ceil()) {
            sample.health(me.health.ceil()).alive(me.is_alive());
        }
        if has_changed(&mut self.crouching, me.stance.crouched) {
            sample.crouching(me.stance.crouched);
        }
        let point = bot.and_then(|bot| bot.task.point);
        if has_changed(&mut self.blackboard, (me.ammo, point)) {
            let point = point.map(|index| arena.level.locations().points[index].name.as_str());
            sample.blackboard([("ammo", Arg::from(me.ammo)), ("point", Arg::from(point))]);
        }
        let Some(bot) = bot else { return };
        if me.is_alive() {
            sample.want(lift(bot.pilot.steering.want));
            for &(name, term) in &bot.pilot.steering.terms {
                sample.force(name, lift(term));
            }
        } else {
            sample.want(Vec3::ZERO);
        }
        self.write_mind(bot, sample);
        self.write_plan(&bot.navigator, frame, sample);
    }

    fn write_mind(&mut self, bot: &Bot, sample: &mut BotDraft) {
        if has_changed(&mut self.behaviour, bot.brain.revision()) {
            bot.brain.describe(sample);
        }
        if has_changed(&mut self.hold, bot.orders.hold) {
            sample.hold(bot.orders.hold);
        }
        if has_changed(&mut self.link, bot.link) {
            sample.link(bot.link);
        }
        if has_changed(&mut self.target, bot.orders.target) {
            sample.target(bot.orders.target.map(Slot::id));
        }
        let perceived: Perceived = std::array::from_fn(|index| {
            let percept = bot.senses.percepts.get(index)?;
            Some((percept.slot, percept.sense, (!percept.is_in_sight()).then_some(percept.mark)))
        });
        if has_changed(&mut self.perceived, perceived) {
            let known = perceived.into_iter().flatten();
            sample.perceived(known.map(|(slot, sense, at)| (slot.id(), sense.name(), at.map(Into::into))));
        }
    }

    fn write_plan(&mut self, navigator: &Navigator, frame: u64, sample: &mut BotDraft) {
        if has_changed(&mut self.on_navmesh, navigator.on_navmesh) {
            sample.on_navmesh(navigator.on_navmesh);
        }
        if has_changed(&mut self.goal, navigator.goal) {
            sample.goal(navigator.goal.map(Into::into));
        }
        if self.planned.0 != navigator.revision {
            self.planned = (navigator.revision, frame);
        }
        if has_changed(&mut self.path, navigator.revision) {
            match navigator.route().map(|route| &route.path) {
                Some(path) => {
                    let mut plan = sample.path(path.status.name(), path.points.iter().copied());
                    plan.rooms(path.rooms.iter().map(|room| room.0)).planned_frame(self.planned.1);
                }
                None if navigator.goal.is_some() => {
                    sample.path("pending", [Vec3::ZERO; 0]).planned_frame(self.planned.1);
                }
                None => {
                    sample.no_path();
                }
            }
        }
        let waypoint =
            navigator.route().filter(|route| route.next_point().is_some()).map(|route| route.waypoint as u32);
        if has_changed(&mut self.waypoint, waypoint) {
            sample.waypoint(waypoint);
        }
    }
}

fn write_contacts(me: &Character, arena: &Arena, sample: &mut BotDraft) {
    for refusal in me.contacts.level.iter().flatten() {
        if arena.is_crate_hit(me.position(), refusal) {
            sample.contact("dynamic").object(props::CRATE).normal(refusal.normal);
            continue;
        }
        let mut contact = sample.contact(refusal.obstacle.kind());
        contact.normal(refusal.normal);
        match (refusal.obstacle, refusal.obstacle.numbers()) {
            (Obstacle::Slope { degrees, limit }, _) => {
                contact.measured(degrees.to_radians(), limit.to_radians())
            }
            (_, Some((measured, limit))) => contact.measured(measured, limit),
            (_, None) => continue,
        };
    }
    if let Some((fixture, away)) = me.contacts.fixture {
        sample.contact("dynamic").object(props::name_of(fixture, &arena.level)).normal(lift(away));
    }
    if let Some((other, away)) = me.contacts.body {
        sample.contact("bot").bot(other.id()).normal(lift(away));
    }
}
