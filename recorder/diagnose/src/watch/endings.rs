//! Whether a sample ends an episode, and what to call that ending.

use glam::Vec3;

use super::{
    bounds::Bounds,
    episode::{Ending, Episode},
    sample::{Sample, Wait},
};
use crate::{
    route::{self, Route},
    tuning::{body::OTHER_GOAL_RADII, watch::*},
};

/// Reaching another goal than the one that it was stuck on the way to is no arrival.
pub(super) fn at_goal(episode: Option<&Episode>, reached: Vec3, sample: &Sample) -> Ending {
    let is_other_goal =
        |then: &Sample| route::goal(&then.bot).is_some_and(|goal| is_elsewhere(reached, goal, sample));
    match episode {
        Some(episode) if is_other_goal(episode.first()) && is_other_goal(&episode.last) => gave_up(sample),
        _ => Ending::Arrived,
    }
}

pub(super) fn by_progress(episode: Option<&Episode>, sample: &Sample) -> Ending {
    match episode.and_then(Episode::goal).zip(route::goal(&sample.bot)) {
        Some((old, new)) if is_elsewhere(old, new, sample) => gave_up(sample),
        _ => Ending::MovedOn,
    }
}

/// The wait for an errand or a path that the episode was, if it lasted until this sample.
pub(super) fn ended_wait(episode: &Episode, sample: &Sample) -> Option<Wait> {
    let wait = episode.tally.one_wait().filter(|_| !sample.excused)?;
    let has_ended = match wait {
        Wait::Errand | Wait::Post | Wait::Unexplained => route::destination(&sample.bot).is_some(),
        // A request that times out and is made again is one wait.
        Wait::Path => !route::has_no_path(&sample.bot),
        _ => false,
    };
    has_ended.then(|| wait.clone())
}

/// Whether a bot that was held up at a link is on the far side of it, or well on its way there.
pub(super) fn is_across(episode: &Episode, sample: &Sample) -> bool {
    let is_link = |wait: Option<&Wait>| matches!(wait, Some(Wait::Link(_)));
    let has_same_goal = match (episode.goal(), route::goal(&sample.bot)) {
        (Some(then), Some(now)) => !is_elsewhere(then, now, sample),
        (then, now) => then == now,
    };
    if !is_link(episode.tally.one_wait()) || !has_same_goal || sample.is_dropping() {
        return false;
    }
    // Falling off it, away from a goal upstairs, is no way across.
    let climb = sample.spot.y - episode.last.spot.y;
    let is_wrong_way = Route::of(&sample.bot).is_none()
        && route::goal(&sample.bot).is_some_and(|goal| (goal.y - episode.last.pos().y) * climb < 0.0);
    let rise = if is_wrong_way { 0.0 } else { climb.abs() };
    if is_link(sample.wait.as_ref()) {
        // A jump or two is no ride.
        return rise > Bounds::of(episode.stuck()).height() + RIDE_HEIGHTS * sample.bot.info.height();
    }
    // As the crow flies, a bot that walks off beneath a goal upstairs gains too.
    let is_measurable = Route::of(&sample.bot).is_some()
        || route::goal(&sample.bot).is_none_or(|goal| route::is_level(&sample.bot, sample.pos(), goal));
    let gain = route::remaining(&episode.last.bot).zip(route::remaining(&sample.bot)).map(|(a, b)| a - b);
    rise > sample.bot.info.height()
        || (is_measurable && gain.is_none_or(|gain| gain > ACROSS_RADII * sample.radius()))
}

fn gave_up(sample: &Sample) -> Ending {
    Ending::GaveUp(sample.bot.state.branches().first().cloned())
}

fn is_elsewhere(goal: Vec3, other: Vec3, sample: &Sample) -> bool {
    goal.distance(other) > OTHER_GOAL_RADII * sample.radius()
}
