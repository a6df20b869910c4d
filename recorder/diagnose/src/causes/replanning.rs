use super::{Case, Verdict, orbit, unreachable};
use crate::route::{self, Route};

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let rate = episode.per_second(|sample| sample.since.plans as f32);
    // Some games plan afresh all the time, and their bots orbit like any other.
    if rate < case.settings.plans_per_second || orbit::circles(episode) {
        return None;
    }
    let goal = episode.usual(|sample| route::goal(&sample.bot)).first().copied();
    let same = 2.0 * route::radius(&episode.last.bot);
    let is_that_goal = |other: Option<glam::Vec3>| other.zip(goal).is_none_or(|(a, b)| a.distance(b) <= same);
    let first = episode.mostly(|sample| is_that_goal(route::goal(&sample.bot)))?;
    let status = episode.usual(|sample| sample.path_status().map(str::to_owned)).first()?.clone();
    let (plans, seconds) = (episode.count(|sample| sample.since.plans), episode.judged_seconds());
    let short = episode.mostly(unreachable::is_at_dead_end).and_then(|stranded| {
        let end = Route::of(&stranded.bot)?.end();
        Some((stranded, unreachable::shortfall(end, route::goal(&stranded.bot)?)))
    });
    let goal = goal.map_or("its goal".to_owned(), |goal| case.destination(goal));
    let mut verdict = Verdict {
        cause: "replanning",
        summary: format!(
            "{} asked for a new path {rate:.0} times a second {}, and got no further",
            case.name(),
            case.span()
        ),
        evidence: vec![
            first.when.shows(format!(
                "{plans} plans in {seconds:.0} s from here, all for {goal} and mostly {status}"
            )),
        ],
        suggestion:
            "Ask for a path only when the goal has moved or the old path is blocked, and let a search that \
                     is under way finish."
                .into(),
        ..Verdict::default()
    };
    if let Some((stranded, short)) = short {
        verdict.summary += &format!(": its paths stop {short}");
        verdict.evidence.push(stranded.when.shows(format!("is at the end of a path that stops {short}")));
        verdict.suggestion =
            format!("Check that {goal} can be reached, and give up a goal whose path stops short again.");
    }
    Some(verdict)
}
