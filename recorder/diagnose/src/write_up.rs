//! An episode and its verdict as an incident that reads like a colleague's answer.

use botscope_trace::BotId;

use crate::{
    Evidence, Incident, Reason,
    causes::Case,
    episode::Ending,
    route,
    watch::Wait,
    words::{self, clock},
};

/// An incident, with the bots in its way so that it can be linked to theirs.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub incident: Incident,
    blockers: Vec<BotId>,
}

pub(crate) fn write_up(case: &Case) -> Finding {
    let (episode, verdict) = (case.episode, case.verdict());
    let (start, last) = (episode.start(), &episode.last);
    let position = verdict.position.unwrap_or_else(|| episode.position());
    let sent_by: Vec<_> =
        episode.first().sent_by.iter().map(|it| it.reason(|id| case.header.name_of(id))).collect();

    let decided = |it: &Reason| Evidence { frame: it.frame, seconds: it.seconds, text: it.sentence() };
    let mut evidence = Vec::from_iter(deciding(&sent_by).map(decided));
    evidence.push(start.shows("last progress"));
    evidence.extend(verdict.evidence);
    evidence.sort_by_key(|evidence| evidence.frame);

    let incident = Incident {
        id: format!("{}-{}", last.bot.id, start.frame),
        bot: last.bot.info.name.to_string(),
        bot_id: last.bot.id,
        start_frame: start.frame,
        end_frame: last.when.frame,
        start_seconds: start.seconds,
        end_seconds: last.when.seconds,
        seconds_lost: episode.seconds,
        clock: start.match_clock,
        position: position.into(),
        region: words::region(case.header, position),
        cause: verdict.cause.to_owned(),
        summary: verdict.summary,
        trying: trying(case, &sent_by),
        others: verdict.others.iter().map(|(_, name)| name.to_string()).collect(),
        behind: None,
        ending: ending(episode.ending.as_ref()),
        evidence,
        suggestion: verdict.suggestion,
        needs: verdict.needs.into_iter().map(str::to_owned).collect(),
    };
    Finding { incident, blockers: verdict.others.into_iter().map(|(id, _)| id).collect() }
}

/// Of a burst of decisions, the one that says most: a choice between options, or else the first with a reason.
fn deciding(sent_by: &[Reason]) -> Option<&Reason> {
    sent_by.iter().filter(|it| it.because.is_some()).min_by_key(|it| it.chosen.is_none())
}

fn trying(case: &Case, sent_by: &[Reason]) -> String {
    let bot = &case.episode.first().bot;
    let mut text = match route::goal(bot) {
        Some(goal) => format!("going to {}", words::destination(case.header, goal)),
        None if bot.state.goal.is_empty() => "no goal".to_owned(),
        None => "no goal is recorded".to_owned(),
    };
    if let [first, parallel @ ..] = bot.state.branches() {
        text += &format!(", in {first}");
        text.extend(parallel.iter().map(|branch| format!(" + {}", words::leaf(branch))));
    }
    if let Some(reason) = deciding(sent_by) {
        let subject = if reason.chosen.is_some() { "" } else { "it " };
        let brief = Reason { node: words::leaf(&reason.node).to_owned(), ..reason.clone() };
        text += &format!("; at {} {subject}{}", clock(reason.seconds), brief.sentence());
    }
    text
}

fn ending(ending: Option<&Ending>) -> String {
    match ending {
        None => "still stuck".into(),
        Some(Ending::MovedOn) => "it got moving again".into(),
        Some(Ending::GaveUp(None)) => "it gave up and left for another goal".into(),
        Some(Ending::GaveUp(Some(behaviour))) => {
            format!("it gave up and left for another goal, in {behaviour}")
        }
        Some(Ending::Waited(Wait::ForErrand)) => "it was given something to do".into(),
        Some(Ending::Waited(Wait::ForPath)) => "the wait for a path ended".into(),
        Some(Ending::Arrived) => "it arrived".into(),
        Some(Ending::Held(hold)) => format!("it stopped trying and stood on purpose ({hold})"),
        Some(Ending::Fought) => "it turned to a fight".into(),
        Some(Ending::Teleported) => "it was teleported".into(),
        Some(Ending::Died) => "it died".into(),
        Some(Ending::Left) => "it left the game".into(),
        Some(Ending::RecordingEnded) => "still stuck when the recording ended".into(),
    }
}

/// The incidents in order of their start, with each queue pointing to the incident at its head.
pub(crate) fn linked(mut findings: Vec<Finding>) -> Vec<Incident> {
    findings.sort_by_key(|finding| (finding.incident.start_frame, finding.incident.bot_id));
    let link = |finding: &Finding| {
        let mut incident = finding.incident.clone();
        let head = finding.blockers.iter().rev().find_map(|&blocker| {
            findings.iter().find(|other| {
                let theirs = &other.incident;
                let overlaps =
                    theirs.start_frame <= incident.end_frame && incident.start_frame <= theirs.end_frame;
                theirs.bot_id == blocker && overlaps && !other.blockers.contains(&incident.bot_id)
            })
        });
        if let Some(Finding { incident: head, .. }) = head {
            incident.behind = Some(head.id.clone());
            incident.suggestion = format!(
                "Start with incident {}: {} was stuck ahead of it ({}). {}",
                head.id, head.bot, head.cause, head.suggestion
            );
        }
        incident
    };
    findings.iter().map(link).collect()
}
