//! Trails a teammate who is bound for the same point, so that they arrive together.

use botscope_trace::phrase;
use glam::Vec3;

use super::{Behaviour::LookOut, Turn};
use crate::bot::{Context, Report, TACTICS};
use crate::space::within;

/// A leader is between these many metres ahead.
const LEAD: (f32, f32) = (5.0, 15.0);
/// This many metres behind, it has caught up.
const HEEL: f32 = 2.5;
/// The goal is moved once the leader is this many metres from it.
const STALE: f32 = 4.0;

/// Where a teammate is, if it is making straight for this bot's point.
fn leading(bot: &Context, mate: &Report) -> Option<Vec3> {
    let point = bot.task.point.filter(|&point| mate.point == Some(point))?;
    mate.position.filter(|_| mate.goal == Some(bot.arena.post(point, mate.slot)))
}

/// A teammate who is a little ahead on the way to the bot's point.
pub(super) fn leader<'a>(bot: &Context<'a>) -> Option<&'a Report> {
    let centre = bot.assignment()?.centre;
    bot.mates().find(|mate| {
        leading(bot, mate).is_some_and(|at| {
            (LEAD.0..LEAD.1).contains(&bot.range_to(at))
                && at.distance(centre) < bot.range_to(centre) - HEEL
                && bot.level().navmesh().walks_straight(bot.here(), at)
        })
    })
}

pub(super) fn run(turn: &mut Turn) {
    if turn.notes().mate.is_none() {
        let Some(leader) = leader(turn.bot) else { return turn.fail("nobody is ahead") };
        turn.notes().mate = Some(leader.slot);
        turn.choice()
            .chosen(phrase!("follow {bot}", leader.slot.id()))
            .reason("it is just ahead, on the same errand");
    }
    let mate = turn.notes().mate;
    let leader = turn.bot.mates().find(|each| Some(each.slot) == mate);
    let Some((at, point)) = leader.and_then(|leader| leading(turn.bot, leader)).zip(turn.bot.assignment())
    else {
        return turn.fail("the leader has stopped or turned aside");
    };
    if within(turn.bot.here(), at, HEEL) || within(turn.bot.here(), point.centre, TACTICS.approach_range) {
        return turn.succeed("they will arrive together");
    }
    let spot = turn.notes().spot.filter(|&spot| within(spot, at, STALE)).unwrap_or(at);
    turn.notes().spot = Some(spot);
    turn.keep_running(LookOut, "the leader cannot look everywhere");
    let travel = turn.go_to(spot, HEEL);
    turn.end_with_journey(travel, "it has caught up");
}
