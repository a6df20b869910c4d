//! Its path does not come, does not get there, or does not last.

use glam::Vec3Swizzles;

use super::case::{Account, Case};
use crate::{
    route::{self, Route},
    watch::Sample,
};

const JOIN: &str = "Join that place to the navmesh or stop offering it as a goal";

pub(crate) fn replans(case: &Case) -> Option<Account> {
    let (plan, seconds, goal) = (&case.features.plan, case.features.motion.seconds, case.goal());
    let status = case.episode.usual(|sample| sample.path_status().map(str::to_owned)).first()?.clone();
    let mostly = if status.is_empty() { status } else { format!(" and mostly {status}") };
    let mut account = Account {
        summary: format!(
            "{} asked for a new path {:.0} times a second {}, and got no further",
            case.name(),
            plan.plans as f32 / seconds,
            case.span()
        ),
        evidence: vec![
            plan.same_goal
                .first?
                .when
                .shows(format!("{} plans in {seconds:.0} s, all for {goal}{mostly}", plan.plans)),
            case.travel(),
        ],
        suggestion:
            "Ask for a path only when the goal has moved or the old path is blocked, and let a search \
                     that is under way finish."
                .into(),
        ..Account::default()
    };
    let stranded = plan.dead_end.first.filter(|_| plan.dead_end.share > plan.way_to_goal_share);
    if let Some((stranded, short)) = stranded.and_then(|sample| Some((sample, path_shortfall(case, sample)?)))
    {
        account.summary += &format!(": its paths stop {short}");
        account.evidence.push(stranded.when.shows(format!("is at the end of a path that stops {short}")));
        account.suggestion =
            format!("Check that {goal} can be reached, and give up a goal whose path stops short again.");
    } else if let Some(on_link) = case.features.claims.on_link.first {
        account
            .evidence
            .push(on_link.when.shows("is on a link, where each new path starts back on the navmesh"));
        account.suggestion =
            "Do not plan while the bot is on a link, and ask for a path only when the goal has moved.".into();
    }
    Some(account)
}

pub(crate) fn waits(case: &Case) -> Option<Account> {
    let is_pending = |sample: &Sample| sample.path_status() == Some("pending");
    let episode = case.episode;
    let asked = episode.onset(case.features.plan.pending.first?, 0.0, is_pending).when;
    let last = episode.stuck().chain([&*episode.last]).rfind(|sample| is_pending(sample))?.when;
    Some(Account {
        summary: format!("{} stood waiting for a path {}", case.name(), case.span()),
        evidence: vec![
            asked.shows("asks for a path"),
            last.shows(format!("the path is still pending, {:.1} s later", last.seconds - asked.seconds)),
        ],
        suggestion:
            "Check whether the path finder lost the request or its queue is starved, and give requests a \
                     time limit after which they fail."
                .into(),
        ..Account::default()
    })
}

pub(crate) fn stops_short(case: &Case) -> Option<Account> {
    let (episode, plan) = (case.episode, &case.features.plan);
    let stranded = plan.dead_end.first.or(plan.partial.first)?;
    let (goal, status) = (route::goal(&stranded.bot), stranded.path_status()?);
    let has_that_path = |it: &Sample| it.path_status() == Some(status) && route::goal(&it.bot) == goal;
    let planned = episode.onset(stranded, 0.0, has_that_path).when;
    let destination = goal.map_or("its goal".to_owned(), |goal| case.destination(goal));

    let (why, found) = match Route::of(&stranded.bot) {
        None => ("the search failed".to_owned(), format!("no path is found to {destination}")),
        Some(route) => {
            let short = path_shortfall(case, stranded).unwrap_or("short".to_owned());
            (
                format!("its path stops {short}"),
                format!("has a {status} path that ends at {}, {short}", case.at(route.end())),
            )
        }
    };
    let plans = plan.plans;
    let again = if plans > 1 { format!(", after {plans} more plans") } else { String::new() };
    let mut suggestion = format!(
        "{JOIN}, and have the behaviour fail when a path ends away from its goal, whatever its status."
    );
    let is_level = goal.is_some_and(|goal| route::is_level(&stranded.bot, stranded.pos(), goal));
    if status == "complete" && is_level && stranded.bot.state.goal_radius.is_unknown() {
        suggestion += " If the goal is the centre of something large, record its `goal_radius`.";
    }
    Some(Account {
        summary: format!(
            "{} could not reach {destination}: {why}, and it waited {}",
            case.name(),
            case.span()
        ),
        evidence: vec![planned.shows(found), episode.last.when.shows(format!("is still there{again}"))],
        suggestion,
        variant: Some(if Route::of(&stranded.bot).is_some() { "stops-short" } else { "no-path" }),
        ..Account::default()
    })
}

pub(crate) fn is_beneath_its_goal(case: &Case) -> Option<Account> {
    let aim = case.features.plan.aim.as_ref()?;
    let (nearest, goal) = (aim.nearest, case.destination(aim.point));
    let side = if nearest.pos().y < aim.point.y { "beneath" } else { "above" };
    let rise = case.length((aim.point.y - nearest.pos().y).abs());
    Some(Account {
        summary: format!(
            "{} stayed {rise} {side} its goal {goal} {}, and found no way to it",
            case.name(),
            case.span()
        ),
        evidence: vec![
            nearest.when.shows(format!("is right {side} it, at {}", case.at(nearest.pos()))),
            case.travel(),
        ],
        suggestion: format!("{JOIN}, and give up a goal that the bot is right {side} and cannot touch."),
        position: Some(nearest.pos()),
        ..Account::default()
    })
}

/// As `2.0 m short and 3.5 m too low`.
fn path_shortfall(case: &Case, sample: &Sample) -> Option<String> {
    let (end, goal) = (Route::of(&sample.bot)?.end(), route::goal(&sample.bot)?);
    let away = end.xz().distance(goal.xz());
    let short = format!("{} short", case.length(away));
    let too = format!(
        "{} too {}",
        case.length((goal.y - end.y).abs()),
        if end.y < goal.y { "low" } else { "high" }
    );
    Some(if route::is_level(&sample.bot, end, goal) {
        short
    } else if away <= sample.range {
        too
    } else {
        format!("{short} and {too}")
    })
}
