//! The signs that the table's rules are made of.

use std::f32::consts::TAU;

use crate::{
    measure::{Aim, Features, Fit},
    tuning::judge::*,
};

/// Something that is no bot stops it for much of the time.
pub(super) fn is_pressed(it: &Features) -> bool {
    it.obstacle.stopped.share >= if it.motion.is_moving { HALF } else { PRESSED_SHARE }
}

pub(super) fn is_pressed_by_the_level(it: &Features) -> bool {
    // A door that says it has opened may still be what holds a bot that has not stirred since it met it.
    let is_still_at_a_prop = it.motion.extent < it.radius
        && it.obstacle.meeting.is_some_and(|meeting| meeting.touch.prop.is_some());
    is_pressed(it) && it.obstacle.by_object.share < HALF * it.obstacle.stopped.share && !is_still_at_a_prop
}

/// How the wall that it stands before lies to its plan, in a trace that has no contacts.
pub(super) fn inferred_fit(it: &Features) -> Option<Fit> {
    it.obstacle
        .inferred
        .as_ref()
        .filter(|_| is_unhindered(it) && stands(it) && !never_asks(it))
        .map(|it| it.1)
}

/// How the obstacle that it is pressed against lies to its plan.
pub(super) fn pressed_fit(it: &Features) -> Option<Fit> {
    it.obstacle.meeting.filter(|_| is_pressed(it)).map(|meeting| meeting.fit)
}

/// It pushes against other bots to get somewhere.
pub(super) fn is_struggling(it: &Features) -> bool {
    it.crowd.bumped_share >= STRUGGLING_SHARE && it.plan.errand.share >= HALF
}

pub(super) fn is_jammed(it: &Features) -> bool {
    let blocked = it.crowd.blocked.share;
    let is_pacing = blocked >= PACING_SHARE && !circles_its_aim(it);
    let is_held = it.crowd.bumped_share >= STRUGGLING_SHARE || is_pacing || !it.motion.is_moving;
    // Bots that crowd at the end of a short path are not each other's trouble.
    blocked >= HALF && is_held && it.plan.dead_end.share < MOSTLY
}

pub(super) fn dithers(it: &Features) -> bool {
    it.plan.goal_returns >= AGAIN_AND_AGAIN
}

pub(super) fn replans(it: &Features) -> bool {
    let per_second = it.plan.plans as f32 / it.motion.seconds;
    per_second >= it.settings.plans_per_second && it.plan.same_goal.share >= MOSTLY
}

/// Its paths lead to its goal and it keeps trying to follow them, so making them anew is not what holds it.
pub(super) fn follows_good_paths(it: &Features) -> bool {
    let keeps_trying = it.motion.wish_share >= MOSTLY || gains_steadily(it);
    it.plan.way_to_goal_share >= MOSTLY && keeps_trying && !it.motion.is_moving && !jitters(it)
}

/// Its body is as near to that end as it can get.
pub(super) fn is_at_the_end_of_a_partial_path(it: &Features) -> bool {
    let is_there =
        it.plan.aim.as_ref().is_some_and(|aim| aim.mean_distance <= TOUCHING_AIM_RADII * it.radius);
    is_there && it.plan.partial.share >= MOSTLY && it.plan.dead_end.share >= MOSTLY
}

/// It turns round from tick to tick, and stays on the spot.
pub(super) fn jitters(it: &Features) -> bool {
    it.motion.reversals_per_second >= JITTER_PER_SECOND && !it.motion.is_moving
}

/// It goes round the point that it is heading for.
pub(super) fn circles_its_aim(it: &Features) -> bool {
    let Some(aim) = it.plan.aim.as_ref().filter(|_| it.plan.errand.share >= MOSTLY) else { return false };
    let around = aim.turns * TAU * aim.mean_distance;
    it.motion.is_moving && aim.turns >= CIRCLING_TURNS && around >= CIRCLING_SHARE * it.motion.travelled
}

/// It keeps passing close by the point that it is heading for, and swinging wide before it is back.
pub(super) fn swings_past_its_aim(it: &Features) -> bool {
    let swings = |aim: &Aim| {
        aim.passes >= AGAIN_AND_AGAIN && aim.least_distance <= PASSING_SHARE * aim.turning_distance
    };
    swings_on_one_plan(it) && it.plan.aim.as_ref().is_some_and(swings)
}

/// It goes round some point that the trace does not name, as its path has no points.
pub(super) fn runs_in_circles(it: &Features) -> bool {
    let has_errand = it.plan.errand.share >= MOSTLY && it.plan.plotted_share < HALF;
    has_errand && it.motion.is_moving && it.motion.circles >= TWICE_MORE as f32
}

/// It keeps moving with one path and one mind.
pub(super) fn swings_on_one_plan(it: &Features) -> bool {
    let has_one_plan = it.fields.has("path") && it.plan.plans <= 1 && it.plan.errand.share >= MOSTLY;
    has_one_plan && it.motion.is_moving && it.plan.behaviour_returns < AGAIN_AND_AGAIN
}

/// It stays within one tick's move of the point that it is heading for, and never gets there.
pub(super) fn steps_over_its_aim(it: &Features) -> bool {
    let is_within_a_tick = it
        .plan
        .aim
        .as_ref()
        .is_some_and(|aim| aim.mean_distance <= it.motion.longest_tick && !aim.is_on_another_floor);
    is_within_a_tick
        && it.motion.longest_tick >= LEAST_TICK_RADII * it.radius
        && it.plan.errand.share >= MOSTLY
}

/// It gets right under or over its goal, and has no path whose end would show that.
pub(super) fn is_beneath_its_goal(it: &Features) -> bool {
    let is_under = |aim: &Aim| aim.is_on_another_floor && aim.least_distance <= aim.range;
    it.plan.plotted_share < HALF
        && it.plan.aim.as_ref().is_some_and(is_under)
        && it.plan.same_goal.share >= MOSTLY
}

/// It has somewhere to go and a way there, and nothing is in that way.
pub(super) fn is_unhindered(it: &Features) -> bool {
    let wishes = it.motion.wish_share >= HALF;
    // With no paths in the trace, a bot that stands may be waiting for one.
    // One that creeps or is carried is not.
    let is_under_way = it.motion.carried_share >= HALF || gains_steadily(it);
    let has_path = it.fields.has("path") && it.plan.no_path_share < HALF;
    let has_way = it.plan.errand.share >= MOSTLY && (has_path || is_under_way);
    (wishes || has_way) && is_untouched(it)
}

/// No obstacle and no bot is in its way.
pub(super) fn is_untouched(it: &Features) -> bool {
    it.obstacle.stopped.share < HARDLY
        && !it.obstacle.is_ever_head_on
        && it.crowd.blocked.share < HALF
        && it.props.in_the_way.is_none()
}

pub(super) fn stands(it: &Features) -> bool {
    !it.motion.is_moving && !roams(it)
}

pub(super) fn gains_steadily(it: &Features) -> bool {
    let is_steady = it.motion.net >= STEADY_SHARE * it.motion.travelled;
    let has_gained = it.motion.steady_speed * it.motion.seconds >= CREEPING_RADII * it.radius;
    is_steady && (has_gained || crawls(it)) && !never_asks(it)
}

/// It gets about on a patch, if not at the speed that it asks for, as when it swims or wades.
pub(super) fn roams(it: &Features) -> bool {
    let has_room = it.motion.extent > RETRY_RADII * it.radius;
    (it.motion.is_moving || (has_room && !is_slow(it))) && !gains_steadily(it)
}

/// It makes a small part of the speed that it asks for or, if that is not recorded, of its top speed.
pub(super) fn is_slow(it: &Features) -> bool {
    it.motion.speed() <= HARDLY * it.motion.wanted_speed.unwrap_or(it.motion.pace)
}

/// It asks for a speed that is too slow to be meant, and makes it.
pub(super) fn crawls(it: &Features) -> bool {
    it.motion.crawling_share >= MOSTLY
}

/// Nothing is in its way, and it stands with no sign of trying to move.
pub(super) fn stays_put(it: &Features) -> bool {
    is_untouched(it) && stands(it) && it.motion.wish_share < HARDLY && !crawls(it)
}

/// It turns back far more often than it changes its goal, so that is not what turns it.
pub(super) fn turns_regardless(it: &Features) -> bool {
    let widths = it.motion.travelled / it.motion.extent.max(it.radius);
    it.motion.is_moving && widths > PASSES_PER_CHANGE * it.plan.goal_returns as f32
}

/// It is known to ask for no move.
pub(super) fn never_asks(it: &Features) -> bool {
    it.fields.has("want") && it.motion.wish_share < HARDLY && !crawls(it)
}
