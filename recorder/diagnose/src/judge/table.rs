//! Every cause, in order of precedence: the first rule that holds names it.
//!
//! What holds the body comes before what the mind does about it. A bot that is pressed against a wall,
//! or stranded on a lift, may well replan and change its mind too.

use super::signs::*;
use crate::{
    cause::Cause::{self, *},
    measure::{Features, Fit},
    tuning::judge::*,
    watch::Kind,
    word::{self, Wording},
};

pub(crate) struct Rule {
    pub cause: Cause,
    pub wording: Wording,
    pub holds: fn(&Features) -> bool,
}

const fn rule(cause: Cause, wording: Wording, holds: fn(&Features) -> bool) -> Rule {
    Rule { cause, wording, holds }
}

pub(super) const RULES: &[Rule] = &[
    // Episodes that are no stall.
    rule(InvalidPosition, word::body::has_no_position, |it| matches!(it.kind, Kind::Nowhere { .. })),
    rule(StuckOnLink, word::link::is_sent_back, |it| {
        it.kind == Kind::Deaths && it.claims.is_put_back_by_link
    }),
    rule(DeathLoop, word::body::dies_again, |it| it.kind == Kind::Deaths),
    rule(EndlessHold, word::claims::holds_for_ever, |it| it.kind == Kind::Hold),
    // Where the body is.
    rule(FellOutOfWorld, word::body::falls, |it| it.footing.fall.is_some()),
    rule(OffNavmesh, word::body::is_off_the_navmesh, |it| {
        it.footing.lost.share >= MOSTLY && it.claims.on_link.share < LINK_SHARE
    }),
    // Each new path turns it round, so nothing holds it, whatever link it stands on.
    rule(Replanning, word::paths::replans, |it| {
        replans(it) && jitters(it) && !is_pressed(it) && !is_jammed(it)
    }),
    // What holds it.
    rule(Jam, word::crowd::is_jammed, |it| {
        is_jammed(it) && it.claims.on_link.share >= LINK_SHARE && it.crowd.bumped_share >= HALF
    }),
    // A shut door holds a bot that waits at it as its link, as it does one that pushes.
    rule(BlockedByObject, word::props::is_in_the_way, |it| {
        let share = it.props.in_the_way.as_ref().map_or(0.0, |part| part.spell.share);
        let is_its_ride = it.props.link.as_ref().is_some_and(|part| &*part.prop.info.kind != "door");
        let is_held_by_bots = is_jammed(it) && it.obstacle.stopped.share < HARDLY;
        share >= HALF && !is_its_ride && !is_held_by_bots && !is_pressed_by_the_level(it)
    }),
    rule(StuckOnLink, word::link::is_stuck, |it| {
        let tries = if it.motion.peaks.is_empty() { AGAIN_AND_AGAIN } else { TWICE_MORE };
        let comes_and_goes = it.claims.link_uses >= tries && it.motion.is_moving && !dithers(it);
        it.claims.on_link.share >= LINK_SHARE || comes_and_goes
    }),
    rule(BlockedByObject, word::obstacle::is_blocked, |it| is_pressed(it) && !is_pressed_by_the_level(it)),
    // A navmesh with no margin ends at the very wall that cuts it off.
    rule(Unreachable, word::paths::stops_short, |it| is_pressed(it) && is_at_the_end_of_a_partial_path(it)),
    rule(NavmeshMismatch, word::obstacle::follows_its_path_into_it, |it| match pressed_fit(it) {
        Some(Fit::Into(_)) => true,
        Some(Fit::Unplotted) => it.obstacle.meeting.is_some_and(|meeting| meeting.touch.is_head_on),
        _ => false,
    }),
    rule(Unknown, word::obstacle::pushes, |it| matches!(pressed_fit(it), Some(Fit::Unrecorded))),
    rule(Snagged, word::obstacle::is_snagged, is_pressed),
    rule(FutileFight, word::claims::fights_in_vain, |it| {
        let can_tell = it.claims.shows_damage || !it.claims.short_shots.is_empty();
        it.claims.with_no_foe.share >= HALF
            || (it.claims.fight.share >= HALF && can_tell && !is_struggling(it))
    }),
    // A bot that is hemmed in, or whose every path stops short, may try one goal after another,
    // which is not what stops it.
    rule(FlipFlop, word::mind::dithers_between_goals, |it| {
        let is_hemmed_in = !it.motion.is_moving && it.crowd.bumped_share >= HALF;
        dithers(it) && !is_hemmed_in && it.plan.dead_end.share < MOSTLY && !turns_regardless(it)
    }),
    // A bot in a jam may bump a wall and back out too, but its plan does not go through that wall.
    rule(RetryLoop, word::loops::is_rebuffed, |it| {
        it.obstacle.rebuffs.len() as u32 >= AGAIN_AND_AGAIN
            && (!is_jammed(it) || it.obstacle.across_plan.is_some())
    }),
    // One that steps over its waypoint on every tick is not waiting for whoever stands further on.
    rule(Jam, word::crowd::is_jammed, |it| {
        let overshoots = jitters(it) && steps_over_its_aim(it) && it.crowd.bumped_share < HARDLY;
        is_jammed(it) && !overshoots
    }),
    // What is wrong with its plan.
    rule(Replanning, word::paths::replans, |it| {
        replans(it) && !circles_its_aim(it) && !runs_in_circles(it) && !follows_good_paths(it)
    }),
    rule(WaitingForPath, word::paths::waits, |it| it.plan.pending.share >= MOSTLY),
    // The path that a bot backs off along ends short too, between paths that do not.
    rule(Unreachable, word::paths::stops_short, |it| {
        it.plan.dead_end.share >= MOSTLY && !(it.motion.is_moving && it.plan.way_to_goal_share >= HARDLY)
    }),
    rule(Unreachable, word::paths::is_beneath_its_goal, is_beneath_its_goal),
    // What is wrong with its steering.
    rule(ForcesCancel, word::steering::cancels, |it| {
        let rocks = it.motion.extent <= ROCKING_RADII * it.radius && !circles_its_aim(it);
        let least_share = if it.motion.is_moving { ROCKING_SHARE } else { MOSTLY };
        it.steering.cancelled.share >= least_share && (rocks || !it.motion.is_moving)
    }),
    rule(Overshoot, word::steering::steps_over, steps_over_its_aim),
    rule(Overshoot, word::steering::swings_past, swings_past_its_aim),
    rule(Orbit, word::steering::circles, circles_its_aim),
    rule(RetryLoop, word::loops::climbs_and_falls, |it| {
        it.motion.peaks.len() as u32 >= TWICE_MORE && it.plan.errand.share >= HALF
    }),
    rule(Overshoot, word::steering::swings_past, |it| {
        swings_on_one_plan(it) && it.plan.aim.as_ref().is_some_and(|aim| aim.passes >= AGAIN_AND_AGAIN)
    }),
    rule(Orbit, word::steering::goes_round, |it| swings_on_one_plan(it) || runs_in_circles(it)),
    rule(RetryLoop, word::loops::tries_again, |it| {
        let has_room = it.motion.extent > RETRY_RADII * it.radius;
        let tries = it.plan.plans.min(it.plan.approaches.len() as u32);
        it.plan.same_goal.share >= ONE_GOAL_SHARE && has_room && tries >= TWICE_MORE
    }),
    // Fainter signs, for when nothing else explains it.
    rule(BlockedByObject, word::obstacle::runs_at_it, |it| {
        it.obstacle.runs_at_object.len() as u32 >= AGAIN_AND_AGAIN
    }),
    rule(NavmeshMismatch, word::obstacle::hovers_before_it, |it| it.obstacle.across_plan.is_some()),
    // Fights and other errands may come between its waits at the end of the path.
    rule(Unreachable, word::paths::stops_short, |it| {
        it.plan.dead_end.share >= OFTEN && it.plan.way_to_goal_share < it.plan.dead_end.share
    }),
    rule(NoIntent, word::mind::is_idle, |it| it.claims.idle.share >= MOSTLY),
    rule(FlipFlop, word::mind::dithers_between_behaviours, |it| {
        let per_second = it.plan.behaviour_returns as f32 / it.motion.seconds;
        it.plan.behaviour_returns >= AGAIN_AND_AGAIN && per_second >= DITHERING_PER_SECOND
    }),
    rule(Overshoot, word::steering::jitters, |it| {
        it.plan.errand.share >= MOSTLY && is_untouched(it) && jitters(it) && !is_slow(it)
    }),
    rule(NavmeshMismatch, word::obstacle::stands_before_it, |it| {
        matches!(inferred_fit(it), Some(Fit::Into(_)))
    }),
    rule(Snagged, word::obstacle::stands_before_it, |it| matches!(inferred_fit(it), Some(Fit::Astray(_)))),
    rule(Unknown, word::obstacle::stands_before_it, |it| inferred_fit(it).is_some()),
    // A bot may see that its path stops short, and never set out.
    rule(Unreachable, word::paths::stops_short, |it| it.plan.partial.share >= MOSTLY && stays_put(it)),
    rule(Creeping, word::movement::crawls, |it| is_unhindered(it) && crawls(it) && gains_steadily(it)),
    rule(Creeping, word::movement::creeps, |it| is_unhindered(it) && is_slow(it) && gains_steadily(it)),
    rule(MoveNotApplied, word::movement::never_asks, |it| is_unhindered(it) && stands(it) && never_asks(it)),
    rule(MoveNotApplied, word::movement::never_plans, |it| {
        it.plan.unplanned_share >= MOSTLY && stays_put(it)
    }),
    rule(MoveNotApplied, word::movement::does_not_move, |it| {
        let would_show_a_wall = it.fields.has("contact") || it.obstacle.is_way_clear;
        is_unhindered(it) && stands(it) && (would_show_a_wall || it.motion.carried_share >= HALF)
    }),
    rule(Orbit, word::steering::goes_round, |it| {
        roams(it) && it.plan.errand.share >= MOSTLY && it.plan.same_goal.share >= HALF
    }),
];

/// What is said when no rule holds.
pub(super) const OTHERWISE: Rule = rule(Unknown, word::unknown::lacks_evidence, |_| true);
