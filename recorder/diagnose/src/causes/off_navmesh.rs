use botscope_trace::Field;
use glam::{Vec3, Vec3Swizzles};

use super::{Case, Verdict};
use crate::{
    route::{Leg, Route},
    watch::Sample,
    words,
};

const SETTLING_SECONDS: f64 = 0.5;

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let is_off = |sample: &Sample| sample.bot.state.on_navmesh == Field::Set(false);
    // A bot that is pressed against a wall is often just off the mesh, but it still has its plan.
    let is_lost = |it: &Sample| is_off(it) && (it.since.touch.is_none() || Route::of(&it.bot).is_none());
    let lost = episode.mostly(is_lost)?;

    let onset = episode.onset(lost, 0.0, is_off);
    // A game may learn where the bot stands only when it first plans.
    let is_placed = |it: &Sample| it.since.teleported || it.dt == 0.0;
    let how = match () {
        () if is_placed(episode.onset(onset, SETTLING_SECONDS, is_placed)) => "spawned or was placed",
        () if onset.step.y < -0.5 * onset.dt => "landed",
        () if onset.step.y > onset.step.xz().length().max(0.5 * onset.dt) => "was lifted",
        () if onset.since.bumped => "was pushed",
        () if onset.step == Vec3::ZERO => "found itself",
        () => "walked",
    };
    let mut evidence =
        vec![onset.when.shows(format!("{how} off the navmesh at {}", words::coordinates(onset.bot.pos)))];
    if let Some(nearest) = nearest_edge(case, lost.pos()) {
        let (away, below) = (nearest.distance(lost.pos()), lost.pos().y - nearest.y);
        let level = match below {
            0.05.. => format!(", and {below:.1} m lower"),
            ..-0.05 => format!(", and {:.1} m higher", -below),
            _ => String::new(),
        };
        evidence.push(lost.when.shows(format!("the nearest edge of the navmesh is {away:.1} m away{level}")));
    }
    if let Some(status @ ("failed" | "pending")) = lost.path_status() {
        evidence.push(lost.when.shows(format!("its path is {status}")));
    }
    Some(Verdict {
        cause: "off-navmesh",
        summary: format!("{} {how} off the navmesh and could not plan {}", case.name(), case.span()),
        evidence,
        suggestion:
            "Cover this spot with the navmesh or keep bots out of it, and let a bot that is off the mesh \
                     walk straight to the nearest polygon."
                .into(),
        ..Verdict::default()
    })
}

fn nearest_edge(case: &Case, point: Vec3) -> Option<Vec3> {
    let edges = case.header.navmesh.iter().flat_map(|navmesh| &navmesh.polygons).flat_map(|corners| {
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(|(&from, &to)| Leg { from: from.into(), to: to.into() })
    });
    edges.map(|edge| edge.nearest(point)).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}
