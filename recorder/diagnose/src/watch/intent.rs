//! Following, frame by frame, what a bot is after.

use std::sync::Arc;

use botscope_trace::{Bot, BotState, Text};
use glam::Vec3;

use super::{
    goals::{Goals, Taken},
    sample::Since,
};
use crate::{
    incident::When,
    reasons::{Noted, Reasons},
    route::{self, Route},
};

#[derive(Debug, Default)]
pub(super) struct Intent {
    state: Arc<BotState>,
    pos: Vec3,
    goal: Option<Vec3>,
    /// The running branches before the current ones, and before those.
    earlier: [Option<Arc<[Text]>>; 2],
    reasons: Reasons,
    pub sent_by: Arc<[Arc<Noted>]>,
}

impl Intent {
    pub fn follow(&mut self, bot: &Bot, when: When, goals: &mut Goals, since: &mut Since) {
        self.reasons.note(bot, when);
        if !Arc::ptr_eq(&self.state, &bot.state) {
            self.follow_plan(bot, since);
            self.follow_goal(bot, goals, since);
            self.follow_behaviour(bot, since);
            self.state = bot.state.clone();
        }
        self.pos = bot.pos.into();
        since.arrived |= self.goal.is_some_and(|goal| route::reaches(bot, self.pos, goal, 0.0));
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

    fn follow_goal(&mut self, bot: &Bot, goals: &mut Goals, since: &mut Since) {
        let goal = destination(bot);
        if goal == self.goal {
            return;
        }
        // A game drops a goal in the frame in which the bot reaches it, which the trace may have
        // skipped, and many games allow a little more room than they declare.
        let pos = Vec3::from(bot.pos);
        let slack = route::radius(bot) + pos.distance(self.pos).min(1.0);
        since.arrived |= self.goal.is_some_and(|old| route::reaches(bot, pos, old, slack));

        let taken = goal.map(|goal| goals.take(goal, 2.0 * route::radius(bot)));
        since.goal_returns += u32::from(taken == Some(Taken::Again));
        if taken != Some(Taken::Same) || self.goal.is_none() {
            self.sent_by = self.reasons.latest();
        }
        self.goal = goal;
    }

    fn follow_behaviour(&mut self, bot: &Bot, since: &mut Since) {
        if bot.state.behaviour == self.state.behaviour {
            return;
        }
        let now = bot.state.behaviour.get();
        since.behaviour_returns +=
            u32::from(now.is_some() && self.earlier.iter().any(|it| it.as_ref() == now));
        self.earlier = [self.state.behaviour.get().cloned(), self.earlier[0].take()];
        if self.goal.is_none() {
            self.sent_by = self.reasons.latest();
        }
    }
}

/// Its goal. If the game writes no goals, the end of a complete path stands in.
pub(super) fn destination(bot: &Bot) -> Option<Vec3> {
    if !bot.state.goal.is_unknown() {
        return route::goal(bot);
    }
    Route::of(bot).filter(|route| &*route.path.status != "partial").map(|route| route.end())
}
