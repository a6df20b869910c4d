//! What every incident says, whatever its cause: what the bot was trying to do, and how it ended.

use super::case::{Account, Case};
use crate::{
    Evidence, Incident, Reason,
    cause::Cause,
    route,
    spelling::{clock, leaf},
    watch::{Ending, Episode, Kind, Wait},
};

/// `episode` is the whole one, of which the case may be a part.
pub(crate) fn incident(episode: &Episode, case: &Case, cause: Cause, account: &Account) -> Incident {
    let (start, last) = (episode.start(), &episode.last);
    let position = account.position.unwrap_or_else(|| case.episode.position());
    let sent_by = episode.first().sent_by.iter().map(|noted| noted.reason(|id| case.names.label(id)));
    // Of a burst of decisions, the one that says most is a choice between options,
    // or else the first with a reason.
    let decision = sent_by.filter(|it| it.because.is_some()).min_by_key(|it| it.chosen.is_none());

    let decided = |it: &Reason| Evidence { frame: it.frame, seconds: it.seconds, text: it.sentence() };
    let mut evidence = Vec::from_iter(decision.as_ref().map(decided));
    evidence.extend((episode.kind == Kind::Stall).then(|| start.shows("last progress")));
    let riding = episode.first();
    let deck = riding.deck.as_ref().filter(|_| riding.is_carried);
    evidence
        .extend(deck.map(|deck| riding.when.shows(format!("is on {deck}, and is judged relative to it"))));
    evidence.extend(account.evidence.iter().cloned());
    evidence.sort_by_key(|evidence| evidence.frame);

    Incident {
        id: format!("{}-{}", last.bot.id, start.frame),
        bot: last.bot.info.name.to_string(),
        bot_id: last.bot.id,
        start_frame: start.frame,
        end_frame: last.when.frame,
        start_seconds: start.seconds,
        end_seconds: last.when.seconds,
        appeared_seconds: episode.appeared,
        seconds_lost: episode.seconds(),
        clock: start.match_clock,
        position: position.into(),
        game_position: case.terms.numbers(position),
        region: case.terms.region(position),
        place: case.terms.address(position),
        cause: cause.name().to_owned(),
        object: account.object.as_deref().map(str::to_owned),
        summary: account.summary.clone(),
        trying: trying(episode, case, decision),
        others: account
            .blockers
            .iter()
            .chain(&account.foe)
            .map(|&id| case.names.name(id).to_string())
            .collect(),
        behind: None,
        root: None,
        ending: ending(episode),
        evidence,
        suggestion: suggestion(case, cause, account),
        needs: account.needs.iter().map(|&field| field.to_owned()).collect(),
    }
}

/// The header's advice for a cause leads. Its advice for this very variant leaves nothing to add.
fn suggestion(case: &Case, cause: Cause, account: &Account) -> String {
    let advice = &case.level.header.advice;
    let for_variant = account.variant.and_then(|variant| advice.get(&*format!("{cause}/{variant}")));
    match (for_variant, advice.get(cause.name())) {
        (Some(advice), _) => advice.to_string(),
        (None, Some(advice)) => format!("{advice} {}", account.suggestion),
        (None, None) => account.suggestion.clone(),
    }
}

fn trying(episode: &Episode, case: &Case, decision: Option<Reason>) -> String {
    // The moment that is described has the goal that the rest of the report is about.
    let mut samples = [episode.first()].into_iter().chain(episode.stuck());
    let sample = samples.find(|sample| route::goal(&sample.bot) == case.features.plan.goal);
    let bot = &sample.filter(|_| episode.kind == Kind::Stall).unwrap_or(episode.first()).bot;

    let mut text = match (route::goal(bot), bot.state.target.value()) {
        (Some(goal), _) => format!("going to {}", case.destination(goal)),
        (None, Some(target)) => format!("fighting {}", case.names.label(target)),
        (None, None) if bot.state.goal.is_unknown() => "no goal is recorded".to_owned(),
        (None, None) => "no goal".to_owned(),
    };
    if let [first, parallel @ ..] = bot.state.branches() {
        text += &format!(", in {first}");
        text.extend(parallel.iter().map(|branch| format!(" + {}", leaf(branch))));
    }
    if let Some(reason) = decision {
        let subject = if reason.chosen.is_some() { "" } else { "it " };
        let brief = Reason { node: leaf(&reason.node).to_owned(), ..reason };
        text += &format!("; at {} {subject}{}", clock(brief.seconds), brief.sentence());
    }
    text
}

fn ending(episode: &Episode) -> String {
    let Some(ending) = &episode.ending else { return "still stuck".into() };
    match (ending, episode.kind) {
        (Ending::RecordingEnded, Kind::Deaths) => "the recording ended first".into(),
        (Ending::MovedOn, Kind::Deaths) => "its next life did not end there".into(),
        (Ending::MovedOn, Kind::Hold) => "the hold ended".into(),
        (Ending::MovedOn, Kind::Nowhere { .. }) => "it had a position again".into(),
        (Ending::MovedOn, Kind::Stall) => "it got moving again".into(),
        (Ending::GaveUp(None), _) => "it gave up and left for another goal".into(),
        (Ending::GaveUp(Some(behaviour)), _) => {
            format!("it gave up and left for another goal, in {behaviour}")
        }
        (Ending::Waited(Wait::Path), _) => "the wait for a path ended".into(),
        (Ending::Waited(_), _) => "it was given something to do".into(),
        (Ending::Crossed, _) => "it got across at last".into(),
        (Ending::Arrived, _) => "it arrived".into(),
        (Ending::Held(hold), _) => format!("it stopped trying and stood on purpose ({hold})"),
        (Ending::Fought, _) if episode.tally.one_wait() == Some(&Wait::Fight) => {
            "a hit landed, or it manoeuvred".into()
        }
        (Ending::Fought, _) => "it turned to a fight".into(),
        (Ending::Teleported, _) => "it was teleported".into(),
        (Ending::Vanished, _) => "its position became invalid".into(),
        (Ending::Died, _) => "it died".into(),
        (Ending::Left, _) => "it left the game".into(),
        (Ending::RecordingEnded, _) => "still stuck when the recording ended".into(),
    }
}
