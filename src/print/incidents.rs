//! One recording's problems and incidents, or why it has none.

use std::{
    collections::HashMap,
    io::{Result, Write},
};

use botscope_diagnose::{Incident, Overview, Problem, clock, count, duration};

use super::layout::{MOST_ROWS, field, fields, match_clock, more, plain};
use crate::words::quoted;

/// Problems that are told in full. Fixing those will change the rest.
const MOST_TOLD: usize = 8;

/// Incidents that are listed under the one that tells their problem.
const MOST_ALIKE: usize = 4;

/// An incident, and its place in its recording, counted from 1.
#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    pub number: usize,
    pub incident: &'a Incident,
}

/// All that there is to tell of a recording: its problems, or what was checked.
pub fn overview(out: &mut impl Write, overview: &Overview, all: &[Incident], recording: &str) -> Result<()> {
    writeln!(out, "{}", overview.summary)?;
    if all.is_empty() {
        return assurances(out, overview);
    }
    let numbered =
        Vec::from_iter(all.iter().zip(1..).map(|(incident, number)| Numbered { number, incident }));
    problems(out, &overview.problems, &numbered, recording)
}

/// A table of the problems by time lost, and then each once, by the incident that shows it best.
pub fn problems(
    out: &mut impl Write,
    problems: &[Problem],
    incidents: &[Numbered],
    recording: &str,
) -> Result<()> {
    let by_id: HashMap<&str, Numbered> = incidents.iter().map(|it| (&*it.incident.id, *it)).collect();
    let leads = || problems.iter().filter_map(|problem| Some((problem, *by_id.get(&*problem.incident)?)));
    if problems.len() > 1 {
        writeln!(out, "\n{:>12}  {:>8}  {:<19}who and where", "time lost", "incident", "cause")?;
        for (problem, Numbered { number, incident }) in leads().take(MOST_ROWS) {
            let who =
                if problem.bot_count > 2 { count(problem.bot_count, "bot") } else { problem.bots.clone() };
            let who_and_where = plain(&format!("{who} at {}", incident.place));
            let (lost, cause) = (duration(problem.seconds_lost), plain(&problem.cause));
            writeln!(out, "{lost:>12}  {number:>8}  {cause:<19}{who_and_where}")?;
        }
        more(out, problems.len())?;
    }
    for (problem, lead) in leads().take(MOST_TOLD) {
        heading(out, lead)?;
        story(out, lead.incident)?;
        let others = problem.incidents.iter().filter(|&id| *id != problem.incident);
        alike(out, problem, &Vec::from_iter(others.filter_map(|id| by_id.get(&**id).copied())))?;
        next_steps(out, lead.incident, recording)?;
    }
    if problems.len() > MOST_TOLD {
        writeln!(
            out,
            "\nThose are the worst {MOST_TOLD}. --cause, --bot and --near choose others, and --all tells every incident."
        )?;
    }
    Ok(())
}

pub fn incident(out: &mut impl Write, numbered: Numbered, recording: &str) -> Result<()> {
    heading(out, numbered)?;
    story(out, numbered.incident)?;
    if let Some(root) = &numbered.incident.root {
        field(out, "Follows", &format!("from incident {root}"))?;
    }
    next_steps(out, numbered.incident, recording)
}

/// What was checked and let pass, for a recording with no incident.
pub fn assurances(out: &mut impl Write, overview: &Overview) -> Result<()> {
    for assurance in &overview.assurances {
        field(out, &assurance.label, &assurance.text)?;
    }
    let misses = overview.nearest_misses.iter();
    fields(out, "Nearest", misses.map(|miss| format!("{} {}", clock(miss.start_seconds), miss.summary)))
}

fn heading(out: &mut impl Write, Numbered { number, incident }: Numbered) -> Result<()> {
    let Incident { id, cause, bot, .. } = incident;
    writeln!(out, "\n{}", plain(&format!("Incident {number}: {cause}, {bot} (id {id})")))
}

fn story(out: &mut impl Write, incident: &Incident) -> Result<()> {
    let (from, to) = (clock(incident.start_seconds), clock(incident.end_seconds));
    let frames = format!("frames {} to {}", incident.start_frame, incident.end_frame);
    field(out, "What", &incident.summary)?;
    field(out, "When", &format!("{from} to {to}, {frames}{}", match_clock(incident.clock)))?;
    field(out, "Where", &incident.place)?;
    field(out, "Trying", &incident.trying)?;
    field(out, "Ended", &incident.ending)?;
    let evidence = incident.evidence.iter();
    fields(
        out,
        "Evidence",
        evidence.map(|it| format!("{} (frame {}) {}", clock(it.seconds), it.frame, it.text)),
    )
}

/// The other incidents of a problem.
fn alike(out: &mut impl Write, problem: &Problem, others: &[Numbered]) -> Result<()> {
    if others.is_empty() {
        return Ok(());
    }
    let (incidents, lost) = (count(problem.incidents.len(), "incident"), duration(problem.seconds_lost));
    field(out, "In all", &format!("{incidents} cost {} {lost}. The others:", problem.bots))?;
    // A last line that only counts one more might as well tell it.
    let told = if others.len() > MOST_ALIKE + 1 { MOST_ALIKE } else { others.len() };
    for Numbered { number, incident } in &others[..told] {
        let (start, lost) = (clock(incident.start_seconds), duration(incident.seconds_lost.into()));
        let Incident { bot, cause, id, .. } = incident;
        field(out, "", &format!("{start} {bot} for {lost}: {cause} (incident {number}, id {id})"))?;
    }
    match others.len() - told {
        0 => Ok(()),
        rest => field(out, "", &format!("and {rest} more, which --all tells")),
    }
}

fn next_steps(out: &mut impl Write, incident: &Incident, recording: &str) -> Result<()> {
    let id = plain(&incident.id);
    field(out, "Try", &incident.suggestion)?;
    writeln!(out, "  Clip      botscope clip {} --incident={id} -o stuck-{id}", quoted(recording))
}
