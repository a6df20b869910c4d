use std::f32::consts::TAU;

use glam::Vec3Swizzles;

use super::{Case, Verdict};
use crate::{episode::Episode, route};

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let first =
        episode.mostly(|sample| route::next_point(&sample.bot).is_some()).filter(|_| episode.is_moving())?;
    let has_one_plan = !first.bot.state.path.is_unknown() && episode.count(|sample| sample.since.plans) <= 1;
    let keeps_its_mind = episode.count(|sample| sample.since.behaviour_returns) < 3;
    if !(circles(episode) || (has_one_plan && keeps_its_mind)) {
        return None;
    }
    let point = *episode.usual(|sample| route::next_point(&sample.bot)).first()?;
    let away = |sample: &crate::watch::Sample| sample.pos().xz().distance(point.xz());
    let nearest = episode.stuck().min_by(|a, b| away(a).total_cmp(&away(b)))?;
    let (radius, speed) = (episode.per_second(|sample| away(sample) * sample.dt), episode.speed());
    let arrive = first.bot.info.arrive_radius();
    let is_goal = route::goal(&first.bot).is_some_and(|goal| route::reaches(&first.bot, point, goal, 0.0));
    let what = if is_goal { "its goal" } else { "a waypoint" };
    let (name, span, seconds) = (case.name(), case.span(), episode.judged_seconds());
    let (summary, motion, fault) = if circles(episode) {
        (
            format!("{name} circled {what} at {speed:.1} m/s {span}, about {radius:.1} m out"),
            format!("goes round it {:.1} times", turns(episode)),
            format!("Its turning circle ({radius:.1} m) is wider than its arrival radius ({arrive:.1} m)"),
        )
    } else {
        (
            format!("{name} swung to and fro at {speed:.1} m/s {span}, about {radius:.1} m from {what}"),
            format!("travels {:.0} m, all within {:.1} m,", speed * seconds, episode.extent()),
            "Its steering does not settle on the point that it heads for".to_owned(),
        )
    };
    Some(Verdict {
        cause: "orbit",
        summary,
        evidence: vec![
            nearest.when.shows(format!(
                "comes nearest to {}: {:.2} m, and it must come within {arrive:.2} m",
                case.destination(point),
                away(nearest)
            )),
            first.when.shows(format!("{motion} in the next {seconds:.0} s")),
        ],
        suggestion: format!(
            "{fault}: slow down on the approach, turn faster, or count it as arrived from further out."
        ),
        ..Verdict::default()
    })
}

/// Whether it goes round the point that it is heading for.
pub(super) fn circles(episode: &Episode) -> bool {
    let radius = episode.per_second(|it| {
        route::next_point(&it.bot).map_or(0.0, |point| point.xz().distance(it.pos().xz()) * it.dt)
    });
    let (turns, travelled) = (turns(episode), episode.speed() * episode.judged_seconds());
    // A bot that shuttles for long enough winds round its waypoints a little too.
    episode.is_moving() && turns >= 0.9 && turns * TAU * radius >= 0.4 * travelled
}

fn turns(episode: &Episode) -> f32 {
    let swept = episode.stuck().filter_map(|sample| {
        let outward = (sample.pos() - route::next_point(&sample.bot)?).xz();
        Some((outward - sample.step.xz()).try_normalize()?.angle_to(outward.try_normalize()?))
    });
    swept.sum::<f32>().abs() / TAU
}
