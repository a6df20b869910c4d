//! Defects in the AI: a faulty script on a trigger volume, which takes over one passing bot at a time.

use botscope_trace::{BotDraft, phrase};
use botscope_world::Stop;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Fault;
use crate::bot::{Bot, Motion, NAVIGATION, Orders, Skills, Surroundings};
use crate::clock::{TICK, Tick};
use crate::rules::{Character, Fixture, RULES, Slot};
use crate::space::{heading, lift, offset, within};

/// The trigger's radius, in metres.
pub(super) const TRIGGER: f32 = 2.5;
/// Seconds for which the script keeps a bot. It is under the time at which a bot gives up a goal.
const SPELL: f32 = 11.5;
/// The same for the faults of the legs, which giving up does not mend.
const LONG_SPELL: f32 = 16.0;
/// The same for a bot that is sent to a lift, which has first to get there.
const LIFT_SPELL: f32 = 36.0;
/// Seconds between the looks that an overshooting bot takes at its waypoint.
const SLOW_TICK: f32 = 0.5;
/// It starts to overshoot this many metres from a corner of its path.
const NEAR_CORNER: f32 = 6.0;
/// The share of its speed that a creeping bot has left.
const CREEP: f32 = 0.04;
/// How far along its path a bot that cuts corners aims, in metres.
const LOOK_AHEAD: f32 = 12.0;
/// The circle that an orbiting bot cannot turn inside, in metres.
const TURNING_RADIUS: f32 = 1.8;
/// How far a misplaced rally point is above the floor, in metres.
const ALOFT: f32 = 3.5;
/// How often the rule with no hysteresis is applied, in seconds.
const DITHER: f32 = 0.6;

/// Whether a bot is running through the trigger at `place`, on its way to somewhere else.
pub(super) fn sets_off_trigger(place: Vec3, me: &Character, bot: &Bot) -> bool {
    let is_passing = bot.navigator.remaining(me.position()).is_some_and(|metres| metres > 3.0 * TRIGGER);
    is_passing && within(me.position(), place, TRIGGER) && me.speed() >= RULES.walk_speed
}

/// The script's hold on one bot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Script {
    pub victim: Slot,
    started_at: Tick,
    /// Where the bot set off the trigger, and which way it was going.
    from: Vec3,
    heading: Vec2,
    /// The goal that the script gives the bot in place of its own.
    goal: Option<Vec3>,
    acted_at: Tick,
}

impl Script {
    /// Takes over a bot that is running through the trigger at `place`, if the fault can work on it there.
    pub fn start(
        fault: Fault,
        place: Vec3,
        me: &Character,
        bot: &mut Bot,
        around: &Surroundings,
    ) -> Option<Self> {
        let (here, now, navmesh) = (me.position(), around.world.now, around.arena.level.navmesh());
        if !sets_off_trigger(place, me, bot) {
            return None;
        }
        let heading = me.velocity.xz().normalize();
        let goal = match fault {
            Fault::Jam => Some(place),
            Fault::Unreachable | Fault::Replanning => Some(place + Vec3::Y * ALOFT),
            Fault::StuckOnLink => {
                let Fixture::Lift(lift) = around.arena.broken? else { return None };
                Some(around.arena.level.lifts()[lift].landing(Stop::Top))
            }
            Fault::Orbit => {
                let has_room = |centre: &Vec3| {
                    let mut rim =
                        (0..8).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_4));
                    rim.all(|way| {
                        navmesh.walks_straight(*centre, centre + lift(way * (TURNING_RADIUS + 1.0)))
                    })
                };
                let abeam = [1.0, -1.0].map(|side| here + lift(heading.perp() * side * TURNING_RADIUS * 0.9));
                Some(abeam.into_iter().find(has_room)?)
            }
            Fault::Snagged => {
                let route = bot.navigator.route_mut()?;
                route.skip();
                while !route.is_on_last_leg()
                    && route.next_point().is_some_and(|point| within(here, point, LOOK_AHEAD))
                {
                    route.skip();
                }
                None
            }
            Fault::WaitingForPath => {
                bot.navigator.replan(here, now);
                None
            }
            Fault::Overshoot => {
                let corner = bot.navigator.route().filter(|route| !route.is_on_last_leg())?.next_point()?;
                if !within(here, corner, NEAR_CORNER) {
                    return None;
                }
                None
            }
            Fault::FutileFight | Fault::EndlessHold | Fault::InvalidPosition => return None,
            _ => None,
        };
        Some(Self { victim: me.slot, started_at: now, from: here, heading, goal, acted_at: Tick::LONG_AGO })
    }

    pub fn is_over(&self, fault: Fault, now: Tick) -> bool {
        let spell = match fault {
            Fault::StuckOnLink => LIFT_SPELL,
            _ if is_in_the_legs(fault) => LONG_SPELL,
            _ => SPELL,
        };
        now.since(self.started_at) > spell
    }

    pub fn bend_orders(
        &mut self,
        fault: Fault,
        me: &Character,
        bot: &mut Bot,
        around: &Surroundings,
        log: &mut BotDraft,
    ) {
        let (here, now) = (me.position(), around.world.now);
        bot.pilot.skills = Skills {
            minds_others: false,
            recovers: !matches!(fault, Fault::Snagged | Fault::Orbit) && !is_in_the_legs(fault),
            passes_waypoints: fault != Fault::Overshoot,
        };
        if fault == Fault::FlipFlop && now.since(self.acted_at) >= DITHER {
            self.acted_at = now;
            self.apply_fall_back_rule(me, around, log);
        }
        if let Some(goal) = self.goal {
            (bot.orders.motion, bot.orders.hold) = (Motion::GoTo(goal), None);
        }
        match fault {
            Fault::NoIntent => bot.orders = Orders::default(),
            Fault::StuckOnLink => bot.orders = Orders { motion: bot.orders.motion, ..Orders::default() },
            Fault::Replanning => bot.navigator.replan(here, now),
            Fault::Jam if self.goal.is_some_and(|post| within(here, post, 0.4)) => {
                (bot.orders.motion, bot.orders.hold) = (Motion::Stand, Some("guard"));
            }
            _ => {}
        }
    }

    /// Past the line it falls back to its spawn, and short of the line it presses on.
    fn apply_fall_back_rule(&mut self, me: &Character, around: &Surroundings, log: &mut BotDraft) {
        let past = offset(self.from, me.position()).dot(self.heading);
        let goal = (past > 0.0).then(|| around.arena.spawns[me.slot.0]);
        if std::mem::replace(&mut self.goal, goal) != goal {
            let (chosen, reason) = match goal {
                Some(_) => ("fall back", "it is {} m past the front line"),
                None => ("press on", "it is {} m short of the front line"),
            };
            log.decision("choice", NAVIGATION).chosen(chosen).reason(phrase!(reason, past.abs()));
        }
    }

    pub fn bend_steering(&mut self, fault: Fault, me: &Character, bot: &mut Bot, now: Tick) {
        let (here, steering) = (me.position(), &mut bot.pilot.steering);
        match (fault, self.goal) {
            (Fault::ForcesCancel, _) => {
                let depth = offset(self.from, here).length().min(1.0);
                steering.add("avoid danger", -steering.want * depth);
            }
            (Fault::Orbit, Some(goal)) => {
                let most = RULES.run_speed / TURNING_RADIUS * TICK;
                let turn = self.heading.angle_to(heading(here, goal)).clamp(-most, most);
                self.heading = Vec2::from_angle(turn).rotate(self.heading).normalize();
                steering.drive("seek", self.heading * RULES.run_speed);
            }
            (Fault::Overshoot, _) => {
                if now.since(self.acted_at) >= SLOW_TICK {
                    let waypoint = bot.navigator.route().and_then(|route| route.next_point());
                    self.heading = waypoint.map_or(Vec2::ZERO, |point| heading(here, point));
                    self.acted_at = now;
                }
                steering.drive("follow path", self.heading * RULES.run_speed);
            }
            _ => {}
        }
    }

    /// The part of the velocity that was steered for that reaches the body.
    pub fn share_of_speed(fault: Fault) -> f32 {
        match fault {
            Fault::MoveNotApplied => 0.0,
            Fault::Creeping => CREEP,
            _ => 1.0,
        }
    }
}

fn is_in_the_legs(fault: Fault) -> bool {
    matches!(fault, Fault::Overshoot | Fault::MoveNotApplied | Fault::Creeping)
}
