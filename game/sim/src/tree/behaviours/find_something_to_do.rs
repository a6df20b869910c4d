//! The root: keeps the bot's point up to date, and launches one activity after another.

use botscope_trace::{DecisionDraft, phrase};

use super::{Behaviour, COMBAT, FOLLOW, GUARD, RESUPPLY, RETURN_TO_TASK, TAKE_POINT, Turn, WANDER, follow};
use crate::bot::{Assignment, TACTICS};
use crate::space::within;

pub(crate) static FIND_SOMETHING_TO_DO: Behaviour = Behaviour {
    name: "Find Something To Do",
    children: &[&TAKE_POINT, &GUARD, &WANDER, &FOLLOW, &COMBAT, &RETURN_TO_TASK, &RESUPPLY],
    run,
};

fn run(turn: &mut Turn) {
    let activity = turn.child(|_| true);
    if activity.is_some_and(|activity| activity == &COMBAT || activity == &RESUPPLY) {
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
        turn.launch(&RESUPPLY, phrase!("ammo {} <= {}", ammo, TACTICS.low_ammo))
            .rejected(TAKE_POINT.name, "too few rounds to win a fight");
    } else if let Some(point) = turn.bot.assignment() {
        serve(turn, &point).rejected(RESUPPLY.name, phrase!("ammo {}", ammo));
    } else {
        turn.launch(&WANDER, "it can reach no point")
            .rejected(TAKE_POINT.name, "every point has just failed");
    }
}

/// Launches whatever its point needs.
fn serve<'t>(turn: &'t mut Turn, point: &Assignment) -> DecisionDraft<'t> {
    let last = turn.last_child().map(|(behaviour, _)| behaviour);
    let (name, range) = (point.name, turn.bot.range_to(point.centre).round());
    let is_near = within(turn.bot.here(), point.centre, TACTICS.approach_range);
    let leader = follow::leader(turn.bot).filter(|_| last != Some(&FOLLOW));
    let (activity, reason, loser, why_not) = match (is_near, point.state.is_safe_for(turn.bot.me.team)) {
        (true, true) if last == Some(&GUARD) => {
            (&WANDER, "point {} is quiet, {} m away", &GUARD, "it has just done that")
        }
        (true, true) => (&GUARD, "point {} is ours, {} m away", &TAKE_POINT, "nobody is taking the point"),
        (false, _) if last == Some(&COMBAT) => (
            &RETURN_TO_TASK,
            "the fight is over, and point {} is {} m away",
            &FOLLOW,
            "the fight has scattered the team",
        ),
        (false, false) if leader.is_some() => (
            &FOLLOW,
            "a teammate is ahead on the way to point {}, {} m away",
            &TAKE_POINT,
            "it would arrive alone",
        ),
        (false, true) => (&TAKE_POINT, "point {} needs a guard, {} m away", &GUARD, "the point is too far"),
        (_, false) => {
            (&TAKE_POINT, "point {} is not safely ours, {} m away", &FOLLOW, "nobody is just ahead")
        }
    };
    let mut decision = turn.launch(activity, phrase!(reason, name, range));
    decision.rejected(loser.name, why_not);
    decision
}
