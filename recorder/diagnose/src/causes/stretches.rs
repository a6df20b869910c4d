//! An episode can change as it goes: a bot queues for a while, gets to the front, and is stopped there
//! by what stopped the others. No test holds for the whole of that, or only the one for a jam.

use super::{Case, Verdict};
use crate::watch::Sample;

/// Samples in a window, and between the starts of two: some five seconds, and half of that.
const WINDOW: usize = 50;
const STRIDE: usize = 25;

/// Causes that a crowd brings about too, by shoving a bot against a wall or round in circles.
const SIDE_EFFECTS: [&str; 3] = ["jam", "snagged", "orbit"];

/// The verdict on the longest stretch in which the bot had a trouble of its own, if that says more than
/// the verdict on the whole.
pub(super) fn own_trouble(case: &Case, whole: &Verdict) -> Option<Verdict> {
    if !matches!(whole.cause, "jam" | "unknown") {
        return None;
    }
    let judge = |start: usize, end: usize| {
        let episode = &case.episode.part(start..end);
        let verdict = Case { episode, ..*case }.first_that_holds()?;
        // Being shoved back and planning again is a loop too, though not of the bot's own making.
        let is_shoved = (whole.cause, verdict.cause) == ("jam", "retry-loop")
            && !episode.stuck().any(Sample::is_stopped_head_on);
        (verdict.cause != "unknown" && !SIDE_EFFECTS.contains(&verdict.cause) && !is_shoved)
            .then_some(verdict)
    };
    let starts = (0..case.episode.samples.len().saturating_sub(WINDOW)).step_by(STRIDE);
    let windows =
        Vec::from_iter(starts.map(|start| (start, judge(start, start + WINDOW).map(|it| it.cause))));
    let runs = windows.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some() && run.len() > 1);
    let run = runs.max_by_key(|run| run.len())?;
    let mut verdict = judge(run[0].0, run[run.len() - 1].0 + WINDOW)?;
    if let Some(held_up) = case.episode.stuck().find(|sample| sample.chain.is_some()) {
        let share = 100.0 * case.episode.share(|sample| sample.chain.is_some());
        verdict
            .evidence
            .push(held_up.when.shows(format!("other bots are in its way too, {share:.0}% of the time")));
    }
    Some(verdict)
}
