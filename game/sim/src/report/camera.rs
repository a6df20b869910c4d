//! The spectator's view: over the shoulder of whoever is most worth watching.

use botscope_trace::Draft;
use botscope_world::Level;
use glam::Vec3;

use crate::bot::Bot;
use crate::clock::{TICK, Tick};
use crate::rules::{Character, Slot, World};
use crate::space::{direction, wrap};

/// The shortest shot, in seconds.
const SHOT: f32 = 6.0;
/// Seconds that it stays with a bot that has died.
const LINGER: f32 = 1.2;
/// From the head to the camera: metres, and radians above the level.
const BOOM: f32 = 6.0;
const ELEVATIONS: [f32; 3] = [0.42, 0.15, 0.9];
/// Metres kept between the camera and a wall.
const CLEARANCE: f32 = 0.4;
/// The picture is centred this many metres ahead of the bot.
const LEAD: f32 = 3.0;
const FIELD_OF_VIEW: f32 = 1.0;

#[derive(Default)]
pub(super) struct Director {
    /// Whom it films, and since when.
    subject: Option<(Slot, Tick)>,
    head: Vec3,
    yaw: f32,
    elevation: f32,
    boom: f32,
}

impl Director {
    pub fn film(&mut self, world: &World, bots: &[Option<Bot>], level: &Level, draft: &mut Draft) {
        let before = self.subject.map(|(slot, _)| slot);
        let subject = &world.characters[self.cast(world, bots).0];
        let is_cut = before != Some(subject.slot);
        let ease = |seconds: f32| if is_cut { 1.0 } else { TICK / seconds };

        if subject.position().is_finite() && (!subject.is_plummeting(world.now) || is_cut) {
            self.head = self.head.lerp(subject.position() + Vec3::Y * level.body().height, ease(0.12));
        }
        self.yaw = wrap(self.yaw + wrap(subject.yaw - self.yaw) * ease(0.9));
        let (head, yaw) = (self.head, self.yaw);
        let room = |elevation: f32| {
            let wall = level.cast(head, head - direction(yaw, -elevation) * (BOOM + CLEARANCE));
            wall.map_or(BOOM, |wall| (wall.distance - CLEARANCE).max(CLEARANCE))
        };
        let best =
            ELEVATIONS.into_iter().find(|&elevation| room(elevation) > BOOM / 2.0).unwrap_or(ELEVATIONS[0]);
        self.elevation += (best - self.elevation) * ease(0.5);
        // In at once, so that no wall hides the bot; out gently.
        self.boom = room(self.elevation).min(self.boom + (BOOM - self.boom) * ease(0.8));

        let eye = head - direction(yaw, -self.elevation) * self.boom;
        draft.camera(eye, head + direction(yaw, 0.0) * LEAD - Vec3::Y * 0.8, FIELD_OF_VIEW);
    }

    /// Stays with a person throughout. Otherwise it cuts away when a shot has run and another bot has more to show.
    fn cast(&mut self, world: &World, bots: &[Option<Bot>]) -> Slot {
        let now = world.now;
        let interest = |me: &Character| match &bots[me.slot.0] {
            None => 9,
            Some(_) if !me.is_in_play() || me.is_plummeting(now) => 0,
            Some(bot) if bot.orders.target.is_some() => 5,
            Some(bot) if bot.orders.hold == Some("capture") => 3,
            Some(bot) => 1 + u8::from(bot.orders.goal().is_some()),
        };
        if let Some((slot, since)) = self.subject {
            let me = &world.characters[slot.0];
            let is_over =
                if me.is_alive() { now.since(since) > SHOT } else { now.since(me.hurt_at) > LINGER };
            if !is_over || world.characters.iter().all(|other| interest(other) <= interest(me)) {
                return slot;
            }
        }
        let star = world
            .characters
            .iter()
            .max_by_key(|me| (interest(me), me.health as u8))
            .map_or(Slot(0), |me| me.slot);
        self.subject = Some((star, now));
        star
    }
}
