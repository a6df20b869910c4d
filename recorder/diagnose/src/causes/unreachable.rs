use glam::Vec3Swizzles;

use super::{Case, Verdict};
use crate::{
    route::{self, Route},
    watch::Sample,
    words,
};

/// A bot within this many radii of the end of its path has got as far as the crowd there allows.
const END_RADII: f32 = 5.0;

/// Its path failed, or it is at the end of one that stops short of its goal.
pub(super) fn is_at_dead_end(sample: &Sample) -> bool {
    let bot = &sample.bot;
    let Some(route) = Route::of(bot) else { return sample.path_status() == Some("failed") };
    let stops_short = match route::goal(bot) {
        Some(goal) => !route::reaches(bot, route.end(), goal, 0.0),
        None => bot.state.goal.is_unknown() && &*route.path.status == "partial",
    };
    stops_short && route.remaining() <= bot.info.arrive_radius() + END_RADII * route::radius(bot)
}

fn has_way_to_goal(sample: &Sample) -> bool {
    let way = Route::of(&sample.bot).zip(route::goal(&sample.bot));
    way.is_some_and(|(route, goal)| route::reaches(&sample.bot, route.end(), goal, 0.0))
}

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    // The path that a bot backs off along ends short too, between paths that do not.
    let is_retrying = episode.is_moving() && episode.share(has_way_to_goal) >= 0.15;
    let stranded = episode.mostly(is_at_dead_end).filter(|_| !is_retrying)?;
    let (goal, status) = (route::goal(&stranded.bot), stranded.path_status()?);
    let planned =
        episode.onset(stranded, 0.0, |it| it.path_status() == Some(status) && route::goal(&it.bot) == goal);
    let destination = goal.map_or("its goal".to_owned(), |goal| case.destination(goal));

    let (why, mut evidence) = match Route::of(&stranded.bot) {
        None => (
            "the search failed".to_owned(),
            vec![planned.when.shows(format!("no path is found to {destination}"))],
        ),
        Some(route) => {
            let short = goal.map_or("short".to_owned(), |goal| shortfall(route.end(), goal));
            let end = words::coordinates(route.end().into());
            (
                format!("its path stops {short}"),
                vec![planned.when.shows(format!("has a {status} path that ends at {end}, {short}"))],
            )
        }
    };
    let plans = episode.count(|sample| sample.since.plans);
    let again = if plans > 1 { format!(", after {plans} more plans") } else { String::new() };
    evidence.push(episode.last.when.shows(format!("is still there{again}")));
    Some(Verdict {
        cause: "unreachable",
        summary: format!(
            "{} could not reach {destination}: {why}, and it waited {}",
            case.name(),
            case.span()
        ),
        evidence,
        suggestion:
            "Join that place to the navmesh or stop offering it as a goal, and have the behaviour fail when \
                     a path ends away from its goal, whatever its status."
                .into(),
        ..Verdict::default()
    })
}

pub(super) fn shortfall(end: glam::Vec3, goal: glam::Vec3) -> String {
    let (short, rise) = (end.xz().distance(goal.xz()), goal.y - end.y);
    let short_and = if short < 0.05 { String::new() } else { format!("{short:.1} m short and ") };
    match rise {
        0.5.. => format!("{short_and}{rise:.1} m too low"),
        ..-0.5 => format!("{short_and}{:.1} m too high", -rise),
        _ => format!("{short:.1} m short"),
    }
}
