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

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let stranded = episode.mostly(is_at_dead_end)?;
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

fn shortfall(end: glam::Vec3, goal: glam::Vec3) -> String {
    let (short, rise) = (end.xz().distance(goal.xz()), goal.y - end.y);
    match rise {
        0.5.. => format!("{short:.1} m short and {rise:.1} m too low"),
        ..-0.5 => format!("{short:.1} m short and {:.1} m too high", -rise),
        _ => format!("{short:.1} m short"),
    }
}
