use glam::Vec3;

use super::{Case, Verdict};
use crate::{route, watch::Sample, words};

/// Changing back this often is no longer a change of plan.
const LEAST_RETURNS: u32 = 3;

const HYSTERESIS: &str = "Add hysteresis: switch only when the other option is clearly better, or commit to a \
                          choice for a few seconds.";

pub(super) fn test_goals(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let returns = episode.count(|sample| sample.since.goal_returns);
    // A bot that is hemmed in may try one goal after another, which is not what stops it.
    let is_hemmed_in = !episode.is_moving() && episode.share(|sample| sample.since.bumped) >= 0.5;
    if returns < LEAST_RETURNS || is_hemmed_in {
        return None;
    }
    // A goal that is on another body is never quite the same twice.
    let (mut goals, same) = (Vec::<Vec3>::new(), 5.0 * route::radius(&episode.last.bot));
    for goal in episode.usual(|sample| route::goal(&sample.bot).filter(|_| sample.since.goal_returns > 0)) {
        if goals.iter().all(|known| known.distance(goal) > same) {
            goals.push(goal);
        }
    }
    let names = Vec::from_iter(goals.into_iter().map(|goal| case.destination(goal)));
    Some(verdict(case, &names, "goals", |sample| sample.since.goal_returns))
}

pub(super) fn test_behaviours(case: &Case) -> Option<Verdict> {
    let returns = |sample: &Sample| sample.since.behaviour_returns;
    // A tree that looks around every few seconds returns to its behaviours too, at a slower beat.
    if case.episode.count(returns) < LEAST_RETURNS || case.episode.per_second(|it| returns(it) as f32) < 0.3 {
        return None;
    }
    let returned_to =
        |it: &Sample| Some(it.bot.state.behaviour.get().filter(|_| returns(it) > 0)?.join(" + "));
    Some(verdict(case, &case.episode.usual(returned_to), "behaviours", returns))
}

/// `options` names the `kind` of things that it went back to, as far as the samples show them.
fn verdict(case: &Case, options: &[String], kind: &str, returns: impl Fn(&Sample) -> u32) -> Verdict {
    let episode = case.episode;
    let between = match options.len() {
        0 | 1 => format!("two {kind}"),
        2 | 3 => words::list(options),
        many => format!("{} and {} more", options[..2].join(", "), many - 2),
    };
    let none = if options.len() > 2 { "none" } else { "neither" };
    let period = 1.0 / episode.per_second(|sample| returns(sample) as f32);
    let switches = episode.stuck().filter(|sample| returns(sample) > 0).take(3).map(|sample| {
        let goal = route::goal(&sample.bot)
            .map(|goal| format!(" for {}", case.destination(goal)))
            .unwrap_or_default();
        let branches = sample.bot.state.branches().join(" + ");
        let behaviour = if branches.is_empty() { branches } else { format!(" in {branches}") };
        let reason =
            sample.sent_by.first().and_then(|noted| noted.reason(|id| case.header.name_of(id)).because);
        let because = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        sample.when.shows(format!("turns back{goal}{behaviour}{because}"))
    });
    Verdict {
        cause: "flip-flop",
        summary: format!(
            "{} dithered between {between} {}, switching every {period:.1} s and getting to {none}",
            case.name(),
            case.span()
        ),
        evidence: switches.collect(),
        suggestion: HYSTERESIS.into(),
        ..Verdict::default()
    }
}
