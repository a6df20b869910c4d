//! The root: keeps the bot's point up to date, and launches one activity after another.

use botscope_trace::{DecisionDraft, phrase};

use super::{
    Behaviour::{Combat, Follow, Guard, Resupply, ReturnToTask, TakePoint, Wander},
    Turn, follow,
};
use crate::bot::{Assignment, TACTICS};
use crate::space::within;

pub(super) fn run(turn: &mut Turn) {
    let activity = turn.child(|_| true);
    if activity.is_some_and(|activity| activity == Combat || activity == Resupply) {
        return;
    }
    let has_changed = turn.act(|bot, node| bot.review_task(node));
    match activity {
        Some(activity) if has_changed => turn.interrupt(activity, "its point has changed"),
        Some(_) => {}
        None => choose_activity(turn),
    }
}

fn choose_activity(turn: &mut Turn) {
    let ammo = turn.bot.me.ammo;
    let mut depots = turn.bot.level().locations().resupply.iter();
    let is_low = ammo == 0 || ammo <= TACTICS.low_ammo && !turn.bot.is_needed_here();
    if is_low && depots.any(|depot| !turn.bot.task.shuns(depot.at, turn.bot.now)) {
        turn.launch(Resupply, phrase!("ammo {} <= {}", ammo, TACTICS.low_ammo))
            .rejected(TakePoint.name(), "too few rounds to win a fight");
    } else if let Some(point) = turn.bot.assignment() {
        serve(turn, &point).rejected(Resupply.name(), phrase!("ammo {}", ammo));
    } else {
        turn.launch(Wander, "it can reach no point")
            .rejected(TakePoint.name(), "every point has just failed");
    }
}

/// Launches whatever its point needs.
fn serve<'t>(turn: &'t mut Turn, point: &Assignment) -> DecisionDraft<'t> {
    let last = turn.last_child().map(|(behaviour, _)| behaviour);
    let (name, range) = (point.name, turn.bot.range_to(point.centre).round());
    let is_near = within(turn.bot.here(), point.centre, TACTICS.approach_range);
    let leader = follow::leader(turn.bot).filter(|_| last != Some(Follow));
    let (activity, reason, loser, why_not) = match (is_near, point.state.is_safe_for(turn.bot.me.team)) {
        (true, true) if last == Some(Guard) => {
            (Wander, "point {} is quiet, {} m away", Guard, "it has just done that")
        }
        (true, true) => (Guard, "point {} is ours, {} m away", TakePoint, "nobody is taking the point"),
        (false, _) if last == Some(Combat) => (
            ReturnToTask,
            "the fight is over, and point {} is {} m away",
            Follow,
            "the fight has scattered the team",
        ),
        (false, false) if leader.is_some() => (
            Follow,
            "a teammate is ahead on the way to point {}, {} m away",
            TakePoint,
            "it would arrive alone",
        ),
        (false, true) => (TakePoint, "point {} needs a guard, {} m away", Guard, "the point is too far"),
        (_, false) => (TakePoint, "point {} is not safely ours, {} m away", Follow, "nobody is just ahead"),
    };
    let mut decision = turn.launch(activity, phrase!(reason, name, range));
    decision.rejected(loser.name(), why_not);
    decision
}
