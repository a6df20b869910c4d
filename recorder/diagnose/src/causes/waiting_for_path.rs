use super::{Case, Verdict};
use crate::watch::Sample;

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let is_pending = |sample: &Sample| sample.path_status() == Some("pending");
    let asked = episode.onset(episode.mostly(is_pending)?, 0.0, is_pending);
    let last = episode.stuck().chain([&episode.last]).filter(|sample| is_pending(sample)).last()?;
    Some(Verdict {
        cause: "waiting-for-path",
        summary: format!("{} stood waiting for a path {}", case.name(), case.span()),
        evidence: vec![
            asked.when.shows("asks for a path"),
            last.when.shows(format!(
                "the path is still pending, {:.1} s later",
                last.when.seconds - asked.when.seconds
            )),
        ],
        suggestion:
            "Check whether the path finder lost the request or its queue is starved, and give requests a \
                     time limit after which they fail."
                .into(),
        ..Verdict::default()
    })
}
