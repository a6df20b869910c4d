//! Following, frame by frame, what a bot is after and whether it gets there.

use std::sync::Arc;

use botscope_trace::{Bot, BotState, Text, weigh_fields};
use glam::Vec3;

use super::{
    goals::{Goals, Taken},
    now::Now,
    sample::Since,
};
use crate::{
    reasons::{Noted, Reasons},
    route,
    tuning::{body::SAME_GOAL_RADII, watch::*},
};

#[derive(Debug, Default)]
pub(super) struct Intent {
    state: Arc<BotState>,
    pos: Option<Vec3>,
    trip: Option<Trip>,
    /// Where it was put, last arrived or chose to stop, until it sets out again.
    post: Option<Vec3>,
    /// The running branches before the current ones, and before those.
    earlier: [Option<Arc<[Text]>>; 2],
    reasons: Reasons,
    pub sent_by: Arc<[Arc<Noted>]>,
}

weigh_fields! { Intent { state, earlier, reasons, sent_by } }

/// The way to one goal.
#[derive(Clone, Copy, Debug)]
struct Trip {
    goal: Vec3,
    range: f32,
    /// Metres from the goal when it set out.
    length: f32,
}

/// What else bears on a bot's goal in this frame.
pub(super) struct Going<'a> {
    pub goals: &'a mut Goals,
    /// How far it has been carried, which its goal has been too.
    pub drift: Vec3,
    /// It has been getting on until now, so it leaves a goal by choice and not in defeat.
    pub is_unhindered: bool,
    /// It could go on and has stopped trying to, which is a choice too.
    pub is_at_ease: bool,
}

impl Intent {
    pub fn follow(&mut self, bot: &Bot, now: &Now, going: Going, since: &mut Since) {
        let pos = Vec3::from(bot.pos);
        if self.pos.is_none() || (self.trip.is_none() && since.has_jumped) {
            self.post = Some(pos);
        }
        self.reasons.note(bot, now.when);
        if !Arc::ptr_eq(&self.state, &bot.state) {
            self.follow_plan(bot, since);
            self.follow_goal(bot, now, going, since);
            self.follow_behaviour(bot, since);
            since.link_uses += u32::from(bot.state.link.get().is_some() && self.state.link.get().is_none());
            self.state = bot.state.clone();
        }
        self.pos = Some(pos);
        // One that asks for nothing, and is pushed off its post, has not left it.
        let is_pushed = !bot.want.is_unknown() && route::wish(bot).is_none();
        self.post = self.post.filter(|_| self.is_at_post(bot)).map(|post| if is_pushed { pos } else { post });
        if let Some(trip) = self.trip {
            let has_arrived = route::reaches(bot, pos, trip.goal, trip.range);
            since.arrived = since.arrived.or(has_arrived.then_some(trip.goal));
            self.post = has_arrived.then_some(pos);
        }
    }

    /// Whether it stands where it was put or sent, and has had no errand since.
    pub fn is_at_post(&self, bot: &Bot) -> bool {
        self.post.is_some_and(|post| post.distance(bot.pos.into()) <= POST_RADII * route::radius(bot))
    }

    /// Whether it has come most of the way to its goal, on that goal's floor.
    pub fn is_nearly_there(&self, bot: &Bot, now: &Now) -> bool {
        let Some(trip) = self.trip else { return false };
        let pos = Vec3::from(bot.pos);
        let left = trip.goal.distance(pos);
        let is_long = trip.length - left > now.settings.confined_radii * route::radius(bot);
        let last_share = if is_long { LAST_SHARE_OF_TRIP } else { LAST_SHARE };
        left <= last_share * trip.length && route::is_level(bot, pos, trip.goal)
    }

    /// A request and its answer are one plan.
    fn follow_plan(&self, bot: &Bot, since: &mut Since) {
        let Some(path) = bot.state.path.get() else { return };
        let is_new = self.state.path.get().is_none_or(|old| {
            let is_answer = &*old.status == "pending" && &*path.status != "pending";
            old.planned_frame != path.planned_frame && !is_answer
        });
        since.plans += u32::from(is_new);
    }

    fn follow_goal(&mut self, bot: &Bot, now: &Now, going: Going, since: &mut Since) {
        let (goal, pos) = (route::destination(bot), Vec3::from(bot.pos));
        let same = SAME_GOAL_RADII * route::radius(bot);
        let kept = self.trip.filter(|trip| goal.is_some_and(|goal| goal.distance(trip.goal) <= same));
        let starts_to_hold = bot.state.hold.get().is_some() && self.state.hold.get().is_none();
        if let Some(trip) = self.trip.filter(|_| kept.is_none() || starts_to_hold)
            && self.has_finished(trip, bot, now, going.is_unhindered)
        {
            since.arrived = Some(trip.goal);
            self.post = Some(pos);
        }

        let is_by_choice = || going.is_unhindered || going.is_at_ease || self.is_nearly_there(bot, now);
        if self.trip.is_some() && goal.is_none() && is_by_choice() {
            self.post = Some(pos);
        }

        let has_changed = goal != self.trip.map(|trip| trip.goal);
        if has_changed {
            let taken = goal.map(|goal| going.goals.take(goal - going.drift, same));
            since.goal_returns += u32::from(taken == Some(Taken::Again));
            since.new_goal = goal.filter(|_| taken == Some(Taken::New)).or(since.new_goal);
            if taken != Some(Taken::Same) || self.trip.is_none() {
                self.sent_by = self.reasons.latest();
            }
        }
        self.trip = goal.map(|goal| Trip {
            goal,
            range: now.level.goal_range(bot),
            length: kept.map_or(goal.distance(pos), |trip| trip.length),
        });
    }

    /// Whether a bot that leaves its goal in this frame has been there.
    ///
    /// A goal is often the centre of something large, whose size the trace does not give. A bot that
    /// comes most of the way unhindered, and then turns to something else, has reached its edge.
    fn has_finished(&self, trip: Trip, bot: &Bot, now: &Now, is_unhindered: bool) -> bool {
        let pos = Vec3::from(bot.pos);
        // Many games allow a little more room than they declare.
        let last_step = self.pos.map_or(0.0, |before| before.distance(pos).min(ARRIVAL_STEP_METRES));
        route::reaches(bot, pos, trip.goal, trip.range + route::radius(bot) + last_step)
            || (is_unhindered && self.is_nearly_there(bot, now))
    }

    fn follow_behaviour(&mut self, bot: &Bot, since: &mut Since) {
        if bot.state.behaviour == self.state.behaviour {
            return;
        }
        let running = bot.state.behaviour.get();
        let is_return = running.is_some() && self.earlier.iter().any(|earlier| earlier.as_ref() == running);
        since.behaviour_returns += u32::from(is_return);
        self.earlier = [self.state.behaviour.get().cloned(), self.earlier[0].take()];
        if self.trip.is_none() {
            self.sent_by = self.reasons.latest();
        }
    }
}
