//! Turns orders into a velocity, every tick.

use glam::Vec2;

use super::links::Riding;
use super::orders::{Motion, Orders};
use super::senses::Percept;
use super::steering::{self, Steering};
use super::traffic::{Bearing, Traffic};
use super::{Navigator, PILOTING};
use crate::arena::Arena;
use crate::clock::Tick;
use crate::rules::{Character, RULES, Slot, World};
use crate::space::offset;

/// Seconds that a sidestep takes.
const SIDESTEP: f32 = 0.3;

/// What a bot can feel of the place where it stands.
pub(crate) struct Surroundings<'a> {
    pub arena: &'a Arena,
    pub world: &'a World,
    /// By slot.
    pub bearings: &'a [Bearing],
}

/// The parts of getting about that a bot can do without, to its cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skills {
    /// It veers round other bots and gives way to them.
    pub minds_others: bool,
    /// It steers clear of walls, sidesteps, mends its route and walks back to the navmesh.
    pub recovers: bool,
    /// It goes on to the next waypoint once it is near enough to this one.
    pub passes_waypoints: bool,
}

impl Default for Skills {
    fn default() -> Self {
        Self { minds_others: true, recovers: true, passes_waypoints: true }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pilot {
    pub steering: Steering,
    pub skills: Skills,
    pub riding: Riding,
    traffic: Traffic,
}

impl Pilot {
    pub fn bearing(&self) -> Bearing {
        self.traffic.bearing
    }

    pub fn yields_to(&self) -> Option<Slot> {
        self.traffic.yields_to()
    }

    pub fn steer(
        &mut self,
        me: &Character,
        orders: &Orders,
        navigator: &Navigator,
        target: Option<&Percept>,
        around: &Surroundings,
    ) {
        let (here, now, level) = (me.position(), around.world.now, &around.arena.level);
        let (speed, width) = (pace(me, orders), 2.0 * level.body().radius);
        let way_back = navigator.way_back.filter(|_| self.skills.recovers && orders.motion != Motion::Stand);
        // How far it means to go in a straight line.
        let mut reach = RULES.touch_range;
        match (way_back, navigator.route(), orders.motion, target) {
            _ if self.riding != Riding::No => match self.riding.destination(level) {
                Some(spot) => self.steering.drive("take lift", steering::seek(here, spot, speed)),
                None => self.steering.stop(),
            },
            (Some(spot), ..) => self.steering.drive("seek", steering::seek(here, spot, speed)),
            (_, Some(route), ..) => {
                let (name, want) = steering::follow_path(here, route, speed);
                self.steering.drive(name, want);
                reach = route.next_point().map_or(0.0, |point| offset(here, point).length());
            }
            (.., Motion::Pursue, Some(it)) => {
                self.steering.drive("pursue", steering::pursue(here, it, speed))
            }
            (.., Motion::Evade, Some(it)) => self.steering.drive("evade", steering::evade(here, it, speed)),
            _ => self.steering.stop(),
        }

        let (want, others) = (self.steering.want, around.world.around(me, RULES.touch_range));
        // A rider who gave way would step off the lift.
        let minds_others = self.skills.minds_others && !matches!(self.riding, Riding::Standing { .. });
        let heeded = others.clone().filter(|_| minds_others);
        let with_bearings = heeded.clone().map(|other| (other, around.bearings[other.slot.0]));
        if let Some(aside) = self.traffic.give_way(me, want, with_bearings, width, now) {
            self.steering.terms.clear();
            self.steering.add("give way", aside);
            reach = PILOTING.feeler;
        } else if want != Vec2::ZERO {
            self.steering.add("avoid bots", steering::avoid_bodies(here, want, reach, heeded.clone(), width));
            self.steering.add("separation", steering::separation(here, heeded, width));
            if self.skills.recovers {
                self.steering.add("sidestep", sidestep(want, navigator, now));
            }
        }
        let velocity = self.steering.sum().clamp_length_max(speed);
        if self.skills.recovers && way_back.is_none() && !self.riding.is_on_link() && velocity != Vec2::ZERO {
            self.steering.add("avoid walls", steering::avoid_walls(here, velocity, reach, level.navmesh()));
        }
    }

    pub fn velocity(&self, me: &Character, orders: &Orders) -> Vec2 {
        self.steering.sum().clamp_length_max(pace(me, orders))
    }
}

/// Metres a second.
fn pace(me: &Character, orders: &Orders) -> f32 {
    match (me.stance.crouched, orders.walk) {
        (true, _) => RULES.crouch_speed,
        (_, true) => RULES.walk_speed,
        _ => RULES.run_speed,
    }
}

/// A stalled bot tries one side and then the other. Off the navmesh it has no better plan, and keeps trying.
fn sidestep(want: Vec2, navigator: &Navigator, now: Tick) -> Vec2 {
    let stalled = navigator.stalled(now);
    let attempt = (stalled / PILOTING.sidestep_after) as u32;
    let is_due = attempt > 0 && (attempt <= 2 || navigator.way_back.is_some());
    if !is_due || stalled % PILOTING.sidestep_after > SIDESTEP {
        return Vec2::ZERO;
    }
    want.perp() * if attempt.is_multiple_of(2) { -1.5 } else { 1.5 }
}
