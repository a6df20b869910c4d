use super::{Case, Verdict};
use crate::watch::Wait;

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let idle = episode.mostly(|sample| sample.wait() == Some(Wait::ForErrand))?;
    let onset = episode.onset(idle, 0.0, |sample| sample.bot.state.goal.is_empty());
    let behaviour = episode.usual(|sample| sample.bot.state.branches().first().cloned()).first().cloned();
    let running = behaviour.as_ref().map_or("no behaviour".to_owned(), ToString::to_string);
    let errand = if onset.since.arrived {
        "finishes its errand and is given no other"
    } else {
        "is left with no goal"
    };
    Some(Verdict {
        cause: "no-intent",
        summary: format!("{} stood idle {}, alive and with nothing to do", case.name(), case.span()),
        evidence: vec![
            onset.when.shows(errand),
            episode
                .last
                .when
                .shows(format!("still has no goal, no wish to move and no hold, running {running}")),
        ],
        suggestion: format!(
            "Give the AI a fallback for when {} ends or finds nothing. If the bot stands here on purpose, record a `hold`.",
            behaviour.as_deref().unwrap_or("an errand")
        ),
        ..Verdict::default()
    })
}
