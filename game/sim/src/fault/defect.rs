//! A planted fault at work.

use botscope_trace::{BotDraft, phrase};
use botscope_world::{Obstacle, Refusal};
use glam::{Vec2, Vec3};

use super::Fault;
use super::hang::Hang;
use super::script::{Script, TRIGGER};
use crate::arena::Arena;
use crate::bot::{Bot, NAVIGATION, Riding, Skills, Surroundings};
use crate::clock::Tick;
use crate::rules::{Character, Fixture, Input, RULES, Slot};
use crate::space::{heading, within};

/// Seconds for which a script leaves a bot alone after letting it go.
const RESPITE: f32 = 10.0;
/// Seconds for which a bot backs off before it tries again.
const BACK_OFF: f32 = 0.8;
/// The steering term of a bot that backs off.
const BACKING_OFF: &str = "back off";
/// Nobody gives way within this many metres of a jam's guard post.
const NO_GIVING_WAY: f32 = 3.0 * TRIGGER;

/// What a defect remembers of one bot.
#[derive(Clone, Copy, Debug)]
struct Past {
    released_at: Tick,
    /// When it last ran into the change to the level, and the way back from there.
    rebuffed: (Tick, Vec2),
}

#[derive(Clone, Debug)]
pub(crate) struct Defect {
    fault: Fault,
    place: Vec3,
    /// The least and greatest corners of the change to the level, if the fault makes one.
    change: Option<(Vec3, Vec3)>,
    broken: Option<Fixture>,
    script: Option<Script>,
    hang: Option<Hang>,
    pasts: Vec<Past>,
}

impl Defect {
    pub(super) fn new(fault: Fault, place: Vec3, change: Option<(Vec3, Vec3)>, arena: &Arena) -> Self {
        let past = Past { released_at: Tick::LONG_AGO, rebuffed: (Tick::LONG_AGO, Vec2::ZERO) };
        Self {
            fault,
            place,
            change,
            broken: arena.broken,
            script: None,
            hang: None,
            pasts: vec![past; arena.spawns.len()],
        }
    }

    fn holds(&self, slot: Slot) -> bool {
        self.script.is_some_and(|script| script.victim == slot)
            || self.hang.is_some_and(|hang| hang.victim == slot)
    }

    /// Brushing the wall beside the change does not count.
    fn runs_into_change(&self, me: &Character) -> bool {
        if self.broken.is_some() {
            return me.contacts.fixture.map(|(fixture, _)| fixture) == self.broken;
        }
        let here = me.position();
        let is_near = |(min, max)| within(here, here.clamp(min, max).with_y(self.place.y), 0.75);
        let is_its_kind =
            |it: &Refusal| matches!(it.obstacle, Obstacle::Step { .. } | Obstacle::Ceiling { .. });
        self.change.is_some_and(is_near) && me.contacts.level.iter().flatten().any(is_its_kind)
    }

    fn is_on_crate(&self, me: &Character, bot: &Bot) -> bool {
        self.fault == Fault::OffNavmesh
            && !bot.navigator.on_navmesh
            && within(me.position(), self.place, TRIGGER)
    }

    /// Runs before each of a bot's thoughts, and says whether to go without it.
    pub fn stops_brain(&mut self, me: &Character, bot: &mut Bot, around: &Surroundings) -> bool {
        if let Some(hang) = self.hang.take_if(|hang| hang.is_over(around.world)) {
            self.pasts[hang.victim.0].released_at = around.world.now;
        }
        if self.hang.is_none() && me.is_alive() && self.has_rested(me.slot, around.world.now) {
            self.hang = Hang::start(self.fault, self.place, me, bot, around);
        }
        self.hang.is_some_and(|hang| hang.victim == me.slot)
    }

    fn has_rested(&self, slot: Slot, now: Tick) -> bool {
        now.since(self.pasts[slot.0].released_at) > RESPITE
    }

    /// Runs after each of a bot's thoughts.
    pub fn bend_orders(&mut self, me: &Character, bot: &mut Bot, around: &Surroundings, log: &mut BotDraft) {
        let (now, fault) = (around.world.now, self.fault);
        // The way to a lift is long, so a bot that is sent there does not stop to fight.
        let is_on_errand = fault == Fault::StuckOnLink && self.holds(me.slot);
        let is_free = me.is_alive() && (bot.orders.target.is_none() || is_on_errand);
        bot.pilot.skills = Skills {
            minds_others: fault != Fault::Jam
                || self.script.is_none()
                || !within(me.position(), self.place, NO_GIVING_WAY),
            recovers: !self.is_on_crate(me, bot),
            passes_waypoints: true,
        };
        let is_ready = self.script.is_none() && self.has_rested(me.slot, now);
        if self.change.is_none() && is_ready && is_free {
            self.script = Script::start(fault, self.place, me, bot, around);
        }
        match &mut self.script {
            Some(script) if script.victim != me.slot => {}
            Some(script) if is_free && !script.is_over(fault, now) => {
                script.bend_orders(fault, me, bot, around, log)
            }
            Some(_) => (self.script, self.pasts[me.slot.0].released_at) = (None, now),
            None => {}
        }
        let since_rebuff = now.since(self.pasts[me.slot.0].rebuffed.0);
        if (BACK_OFF - 0.1..BACK_OFF).contains(&(since_rebuff + 0.005)) {
            bot.navigator.replan(me.position(), now);
            log.decision("choice", NAVIGATION)
                .chosen("plan again")
                .reason(phrase!("it was blocked {} s ago", since_rebuff));
        }
    }

    /// Runs after a bot's steering in each tick.
    pub fn bend_steering(&mut self, me: &Character, bot: &mut Bot, around: &Surroundings) {
        let (now, is_blocked) = (around.world.now, self.runs_into_change(me));
        match (self.fault, &mut self.script) {
            (fault, Some(script)) if script.victim == me.slot && fault != Fault::Jam => {
                script.bend_steering(fault, me, bot, now)
            }
            (Fault::Jam, _) if !bot.pilot.skills.minds_others => wait_in_line(me, bot, around),
            (Fault::RetryLoop, _) => {
                let (at, way_back) = &mut self.pasts[me.slot.0].rebuffed;
                let steering = &mut bot.pilot.steering;
                if is_blocked && now.since(*at) > BACK_OFF {
                    (*at, *way_back) = (now, -steering.want.normalize_or_zero());
                }
                if now.since(*at) < BACK_OFF && steering.want != Vec2::ZERO {
                    steering.drive(BACKING_OFF, *way_back * RULES.run_speed);
                }
            }
            _ => {}
        }
    }

    /// Runs on what a bot asks of its body in each tick.
    pub fn bend_input(&self, slot: Slot, input: &mut Input) {
        match self.fault {
            _ if !self.holds(slot) => {}
            Fault::InvalidPosition => input.velocity = Vec2::NAN,
            fault => input.velocity *= Script::share_of_speed(fault),
        }
    }

    pub fn loses_requests_of(&self, slot: Slot) -> bool {
        self.fault == Fault::WaitingForPath && self.holds(slot)
    }

    /// What the defect is doing to a bot in this tick, if anything.
    pub(super) fn effect_on(&self, me: &Character, bot: &Bot) -> Option<Fault> {
        let is_blocked = self.runs_into_change(me);
        let is_at_work = match self.fault {
            Fault::NavmeshMismatch | Fault::BlockedByObject => is_blocked,
            Fault::DeathLoop => !me.is_alive() && me.hurt_by.is_none() && !me.stance.is_falling(),
            Fault::RetryLoop => {
                is_blocked || bot.pilot.steering.terms.iter().any(|term| term.0 == BACKING_OFF)
            }
            Fault::FellOutOfWorld => me.position().y < self.place.y - 1.0 && me.stance.is_falling(),
            Fault::OffNavmesh if is_blocked => return Some(Fault::NavmeshMismatch),
            Fault::OffNavmesh => self.is_on_crate(me, bot),
            Fault::Jam => !bot.pilot.skills.minds_others && bot.pilot.steering.sum().length() < 0.1,
            Fault::StuckOnLink => {
                matches!(bot.pilot.riding, Riding::Waiting(ride) if self.broken == Some(Fixture::Lift(ride.lift)))
            }
            Fault::Snagged => self.holds(me.slot) && me.contacts.with_level(),
            _ => self.holds(me.slot),
        };
        is_at_work.then_some(self.fault)
    }
}

/// Stops behind any bot that is just ahead, however long that takes.
fn wait_in_line(me: &Character, bot: &mut Bot, around: &Surroundings) {
    let steering = &mut bot.pilot.steering;
    let ahead = steering.want.normalize_or_zero();
    let mut near = around.world.around(me, 2.9 * around.arena.level.body().radius);
    if near.any(|other| heading(me.position(), other.position()).dot(ahead) > 0.5) {
        steering.add("avoid bots", -steering.sum());
    }
}
