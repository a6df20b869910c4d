use super::{Case, Verdict, obstacle, orbit, unreachable};
use crate::{blockers::End, episode::Episode, route, watch::Sample, words};

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let mut verdict = is_jammed(case.episode).then(|| among_bots(case))??;
    // In a crowd each bot is at the front only now and then, so none may have the level as its cause.
    if let Some((touch, _)) = obstacle::across_the_plan(case) {
        let obstacle = obstacle::describe(&touch.contact);
        verdict.summary += &format!(", in front of {obstacle} that its path runs into");
        verdict
            .evidence
            .push(touch.when.shows(format!("it gets to the front, and is stopped by {obstacle}")));
        verdict.suggestion = obstacle::remedy(touch);
    }
    Some(verdict)
}

pub(super) fn is_jammed(episode: &Episode) -> bool {
    let is_blocked =
        |sample: &Sample| sample.chain.is_some() || (sample.since.bumped && sample.is_held_back());
    let is_struggling = episode.share(|sample| sample.since.bumped) >= 0.25;
    // Bots that crowd at the end of a short path, or circle one goal, are not each other's trouble.
    let is_at_dead_end = episode.mostly(unreachable::is_at_dead_end).is_some();
    let share = episode.share(is_blocked);
    // With avoidance on, a bot may pace about behind another and never touch it.
    let is_pacing = share >= 0.75 && !orbit::circles(episode);
    share >= 0.5 && !is_at_dead_end && (is_struggling || is_pacing || !episode.is_moving())
}

fn among_bots(case: &Case) -> Option<Verdict> {
    let (episode, name, span) = (case.episode, case.name(), case.span());
    let blocker = episode.usual(|sample| Some(sample.chain.as_ref()?.links[0].0)).first().copied();
    let behind_blocker =
        || episode.stuck().filter(|it| it.chain.as_ref().map(|chain| chain.links[0].0) == blocker);
    // Well into the episode, when those ahead have come to a halt too.
    let (first, settled) = behind_blocker().next().zip(behind_blocker().take(30).last())?;
    let Some(chain) = &settled.chain else {
        return Some(Verdict {
            cause: "jam",
            summary: format!("{name} was blocked by another bot {span}"),
            evidence: vec![first.when.shows("it wants to move, and has contact with a bot")],
            suggestion: GIVE_WAY.into(),
            ..Verdict::default()
        });
    };

    let names: Vec<_> = chain.links.iter().map(|(_, name)| &**name).collect();
    let (ahead, head) = (names[0], names[names.len() - 1]);
    let (summary, suggestion) = match &chain.end {
        End::Cycle if names.len() == 1 => (
            format!("{name} and {ahead} each waited for the other, which held {name} {span}"),
            GIVE_WAY.into(),
        ),
        End::Cycle => {
            (format!("{name}, {} blocked each other in a ring {span}", words::list(&names)), GIVE_WAY.into())
        }
        End::Stopped(Some(hold)) => (
            format!("{name} was blocked {span} by {head}, which stood there on purpose ({hold})"),
            format!(
                "Keep {hold} positions out of narrow places, or have {head} step aside for a bot that must pass."
            ),
        ),
        End::Stopped(None) | End::Moving => (
            format!("{name} waited {span} behind {ahead}, which was going nowhere"),
            format!("Find out why {head} stopped, and let a blocked bot plan around those in its way."),
        ),
    };
    let wanted = route::wanted_speed(&settled.bot)
        .map(|speed| format!("wants {speed:.1} m/s and "))
        .unwrap_or_default();
    let apart =
        if chain.gap < 0.05 { "touching it".to_owned() } else { format!("{:.2} m from it", chain.gap) };
    let ring = if chain.end == End::Cycle { format!(" → {name}") } else { String::new() };
    Some(Verdict {
        cause: "jam",
        summary,
        evidence: vec![
            first.when.shows(format!("{ahead} blocks {name}")),
            settled.when.shows(format!("{wanted}makes {:.1} m/s, with {ahead} {apart}", settled.speed())),
            settled.when.shows(format!("who waits for whom: {name} → {}{ring}", names.join(" → "))),
        ],
        suggestion,
        others: chain.links.clone(),
        ..Verdict::default()
    })
}

const GIVE_WAY: &str =
    "Give one bot the right of way and have the other back out, or widen the passage to two bodies.";
