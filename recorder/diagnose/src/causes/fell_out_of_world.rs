use super::{Case, Verdict};
use crate::{episode::Ending, watch::Sample, words};

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let last = &episode.last;
    let is_below = case.lowest_floor.is_none_or(|floor| last.pos().y < floor);
    if !is_below || !last.is_falling() {
        return None;
    }
    let falling = episode.stuck().last().filter(|sample| sample.is_falling())?;
    // The first moments of a fall are too slow to tell from a walk downhill.
    let onset = episode.onset(falling, 0.0, |sample: &Sample| sample.step.y < -0.5 * sample.dt);
    let edge = onset.pos() - onset.step;
    let depth = match case.lowest_floor {
        Some(floor) => format!("{:.0} m below the lowest floor", floor - last.pos().y),
        None => format!("{:.0} m down", edge.y - last.pos().y),
    };
    let place = words::place(case.header, edge);
    let was_caught = matches!(episode.ending, Some(Ending::Died | Ending::Teleported));
    let safety_net = if was_caught { "" } else { ", and add a kill plane that respawns whoever falls" };
    Some(Verdict {
        cause: "fell-out-of-world",
        summary: format!(
            "{} fell out of the level at {place} and was {depth} after {:.0} s",
            case.name(),
            episode.seconds
        ),
        evidence: vec![
            onset.when.shows(format!("leaves the floor at {}", words::coordinates(edge.into()))),
            last.when.shows(format!("{depth}, and falling at {:.0} m/s", -last.step.y / last.dt)),
        ],
        suggestion: format!(
            "Look for a hole in the collision geometry at {}{safety_net}.",
            words::coordinates(edge.into())
        ),
        position: Some(edge),
        ..Verdict::default()
    })
}
