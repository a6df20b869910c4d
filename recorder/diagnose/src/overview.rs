//! A diagnosis as people read it: a summary, and each problem once.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Coverage, Incident, NearMiss,
    cause::{Cause, Scope},
    hotspot::Catchments,
    names::Names,
    spelling::{count, duration, list},
};

/// A longer list of bots or excuses ends with a count of the rest.
const LISTED: usize = 6;

/// What `why`, the viewer and the pages open with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Overview {
    /// As `3 problems cost 5 bots 1 min 20 s, in 12 incidents.`
    pub summary: String,
    /// The one that cost the most time first.
    pub problems: Vec<Problem>,
    /// What was checked, what was excused and what could not be seen, in sentences.
    pub assurances: Vec<Assurance>,
    pub nearest_misses: Vec<NearMiss>,
}

/// Incidents that one fix should end: those that follow from one root, and those of one cause at one
/// place or, for a fault of the AI, with the same advice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    pub cause: String,
    /// The id of the incident that shows it best: the longest that follows from no other.
    pub incident: String,
    /// The ids of all of its incidents, in order of their start.
    pub incidents: Vec<String>,
    /// Its bots in a phrase, as `red-1, red-2 and 4 more`.
    pub bots: String,
    pub bot_count: usize,
    pub seconds_lost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Assurance {
    /// `Checked`, `Excused` or `Unseen`.
    pub label: String,
    pub text: String,
}

impl Overview {
    /// `incidents` are of one recording, in order of their start, and may be only some of them.
    pub fn new(incidents: &[Incident], coverage: Option<&Coverage>) -> Self {
        let problems = problems(incidents);
        let bots = BTreeSet::from_iter(incidents.iter().map(|incident| incident.bot_id)).len();
        let mut summary = match coverage {
            _ if !problems.is_empty() => format!(
                "{} cost {} {}, in {}.",
                count(problems.len(), "problem"),
                count(bots, "bot"),
                duration(problems.iter().map(|problem| problem.seconds_lost).sum()),
                count(incidents.len(), "incident")
            ),
            Some(coverage) if coverage.bot_seconds == 0.0 => {
                "No bot was in play, so nothing was checked.".into()
            }
            Some(coverage) => {
                format!("No bot got stuck in {:.1} bot-minutes of play.", coverage.bot_seconds / 60.0)
            }
            None => "No bot got stuck.".into(),
        };
        if let Some(seconds) = coverage.and_then(|coverage| coverage.judged_seconds) {
            summary += &format!(
                " Memory ran short, so long episodes were judged on their first {}.",
                duration(seconds)
            );
        }
        let coverage = coverage.filter(|coverage| coverage.bot_seconds > 0.0);
        Self {
            summary,
            problems,
            assurances: coverage.map_or(Vec::new(), assurances),
            nearest_misses: coverage.map_or(Vec::new(), |coverage| coverage.nearest_misses.clone()),
        }
    }
}

fn problems(incidents: &[Incident]) -> Vec<Problem> {
    let by_id: HashMap<&str, &Incident> =
        incidents.iter().map(|incident| (&*incident.id, incident)).collect();
    let root_of = |incident: &'_ Incident| incident.root.as_deref().and_then(|id| by_id.get(id).copied());
    let mut roots = Vec::from_iter(incidents.iter().filter(|incident| root_of(incident).is_none()));
    roots.sort_by(|a, b| b.seconds_lost.total_cmp(&a.seconds_lost));

    let (mut leads, mut problem_of) = (Vec::<&Incident>::new(), HashMap::new());
    let (mut by_place, mut by_words) = (Catchments::default(), HashMap::new());
    for root in roots {
        let is_anywhere = Cause::named(&root.cause).is_some_and(|cause| cause.scope() == Scope::Anywhere);
        let object = root.object.as_deref().filter(|_| root.cause == Cause::BlockedByObject.name());
        let words = if is_anywhere { Some(&*root.suggestion) } else { object }.map(|it| (&root.cause, it));
        let known =
            by_place.of(None, root).into_iter().chain(words.and_then(|it| by_words.get(&it).copied()));
        let index = known.min().unwrap_or(leads.len());
        if index == leads.len() {
            leads.push(root);
            by_words.extend(words.map(|words| (words, index)));
            if !is_anywhere {
                by_place.add(index, None, &root.cause, root.position);
            }
        }
        problem_of.insert(&*root.id, index);
    }
    let (mut members, mut names) = (vec![Vec::new(); leads.len()], Names::default());
    for incident in incidents {
        names.add_as(incident.bot_id, &incident.bot.as_str().into());
        if let Some(&index) = problem_of.get(&*root_of(incident).unwrap_or(incident).id) {
            members[index].push(incident);
        }
    }
    let mut problems =
        Vec::from_iter(leads.iter().zip(&members).map(|(lead, members)| problem(lead, members, &names)));
    problems.sort_by(|a, b| b.seconds_lost.total_cmp(&a.seconds_lost));
    problems
}

fn problem(lead: &Incident, members: &[&Incident], names: &Names) -> Problem {
    let mut known = BTreeSet::new();
    let ids = [&lead].into_iter().chain(members).map(|incident| incident.bot_id);
    let bots = Vec::from_iter(ids.filter(|&id| known.insert(id)).map(|id| names.label(id).to_string()));
    Problem {
        cause: lead.cause.clone(),
        incident: lead.id.clone(),
        incidents: members.iter().map(|incident| incident.id.clone()).collect(),
        bot_count: bots.len(),
        bots: some_of(bots),
        seconds_lost: members.iter().map(|incident| f64::from(incident.seconds_lost)).sum(),
    }
}

fn some_of(mut items: Vec<String>) -> String {
    if items.len() > LISTED {
        let rest = format!("{} more", items.len() - (LISTED - 1));
        items.splice(LISTED - 1.., [rest]);
    }
    list(items)
}

fn assurances(coverage: &Coverage) -> Vec<Assurance> {
    let say = |label: &str, text: String| Assurance { label: label.into(), text };
    let causes = crate::CAUSES.iter().filter(|(cause, _)| *cause != Cause::Unknown.name()).count();
    let checked = match coverage.unchecked.len() {
        0 => format!("all {causes} causes"),
        unchecked => format!("{} of {causes} causes", causes.saturating_sub(unchecked)),
    };
    let (bots, played) = (count(coverage.bots, "bot"), duration(coverage.seconds));
    let mut assurances =
        vec![say("Checked", format!("{bots} over {played} of play, for lack of progress and {checked}"))];

    let total: f64 = coverage.excused.iter().map(|excused| excused.seconds).sum();
    let reasons = coverage.excused.iter().map(|it| format!("{} {}", duration(it.seconds), it.reason));
    let excused = match coverage.excused.is_empty() {
        true => "nothing".to_owned(),
        false => format!(
            "{:.0}% of their time: {}",
            100.0 * total / coverage.bot_seconds,
            some_of(reasons.collect())
        ),
    };
    assurances.push(say("Excused", excused));

    if !coverage.unchecked.is_empty() {
        let fields = BTreeSet::from_iter(coverage.unchecked.iter().flat_map(|unchecked| &unchecked.needs));
        let causes = some_of(coverage.unchecked.iter().map(|unchecked| unchecked.cause.clone()).collect());
        assurances.push(say(
            "Unseen",
            format!(
                "{causes} cannot be named, since the trace never writes {}. \
                 Write null for a field that a bot is known to lack",
                list(fields)
            ),
        ));
    }
    assurances
}
