//! The AI cannot make up its mind, or has nothing on it.

use glam::Vec3;

use super::{
    body::QUOTED,
    case::{Account, Case},
};
use crate::{route, spelling::list, tuning::body::OTHER_GOAL_RADII, watch::Sample};

pub(crate) fn dithers_between_goals(case: &Case) -> Option<Account> {
    let returns = |sample: &Sample| sample.since.goal_returns;
    let mut goals = Vec::<Vec3>::new();
    for goal in case.episode.usual(|sample| route::goal(&sample.bot).filter(|_| returns(sample) > 0)) {
        if goals.iter().all(|known| known.distance(goal) > OTHER_GOAL_RADII * case.features.radius) {
            goals.push(goal);
        }
    }
    let options = Vec::from_iter(goals.into_iter().map(|goal| case.destination(goal)));
    Some(dithers(case, &options, "goals", returns))
}

pub(crate) fn dithers_between_behaviours(case: &Case) -> Option<Account> {
    let returns = |sample: &Sample| sample.since.behaviour_returns;
    let returned_to =
        |it: &Sample| Some(it.bot.state.behaviour.get().filter(|_| returns(it) > 0)?.join(" + "));
    Some(dithers(case, &case.episode.usual(returned_to), "behaviours", returns))
}

/// `options` names the `kind` of things that it went back to, as far as the samples show them.
fn dithers(case: &Case, options: &[String], kind: &str, returns: impl Fn(&Sample) -> u32) -> Account {
    let between = match options.len() {
        0 | 1 => format!("two {kind}"),
        2 | 3 => list(options),
        many => format!("{} and {} more", options[..2].join(", "), many - 2),
    };
    let none = if options.len() > 2 { "none" } else { "neither" };
    let period = 1.0 / case.episode.per_second(|sample| returns(sample) as f32);
    let switch = |sample: &Sample| {
        let goal = route::goal(&sample.bot).map(|goal| case.destination(goal));
        let behaviour = sample.bot.state.behaviour.get().map(|branches| branches.join(" + "));
        let mut text = match (goal, behaviour) {
            (Some(goal), Some(behaviour)) => format!("turns back for {goal} in {behaviour}"),
            (Some(goal), None) => format!("turns back for {goal}"),
            (None, behaviour) => {
                format!("goes back to {}", behaviour.as_deref().unwrap_or("an earlier goal"))
            }
        };
        let reason = sample.sent_by.first().and_then(|noted| noted.reason(|id| case.names.label(id)).because);
        text.extend(reason.map(|reason| format!(": {reason}")));
        sample.when.shows(text)
    };
    Account {
        summary: format!(
            "{} dithered between {between} {}, switching every {period:.1} s and getting to {none}",
            case.name(),
            case.span()
        ),
        evidence: case
            .episode
            .stuck()
            .filter(|sample| returns(sample) > 0)
            .take(QUOTED)
            .map(switch)
            .collect(),
        suggestion:
            "Add hysteresis: switch only when the other option is clearly better, or commit to a choice \
                     for a few seconds."
                .into(),
        ..Account::default()
    }
}

pub(crate) fn is_idle(case: &Case) -> Option<Account> {
    let episode = case.episode;
    let onset =
        episode.onset(case.features.claims.idle.first?, 0.0, |sample| sample.bot.state.goal.is_empty());
    let behaviour = episode.usual(|sample| sample.bot.state.branches().first().cloned()).first().cloned();
    let how = match onset.since.arrived {
        Some(_) => "finishes its errand and is given no other",
        None if onset.is_placed() => "is put into the game with no goal",
        None => "is left with no goal",
    };
    let running = behaviour.as_ref().map(|behaviour| format!(", running {behaviour}")).unwrap_or_default();
    Some(Account {
        summary: format!("{} stood idle {}, alive and with nothing to do", case.name(), case.span()),
        evidence: vec![
            onset.when.shows(how),
            episode.last.when.shows(format!("still has no goal and no hold{running}")),
        ],
        suggestion: format!(
            "Give the AI a fallback for when {} ends or finds nothing. If the bot stands here on purpose, \
             record a `hold`.",
            behaviour.as_deref().unwrap_or("an errand")
        ),
        ..Account::default()
    })
}
