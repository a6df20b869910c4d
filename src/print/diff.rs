//! Two runs of one scenario.

use std::io::{Result, Write};

use botscope_diagnose::{Diff, Difference, Incident, Overview, clock, count};

use super::layout::{MOST_ROWS, field, fields, more, plain};
use crate::words::quoted;

pub fn diff(out: &mut impl Write, diff: &Diff, before: &str, after: &str) -> Result<()> {
    writeln!(out, "{}\n", diff.summary())?;
    match &diff.diverges {
        None => writeln!(out, "The bots do the same for as long as both runs last.")?,
        Some(parting) => {
            difference(out, "The runs part ways", &parting.first)?;
            fields(out, "Earlier", parting.earlier.iter().cloned())?;
            if let Some(decision) = &parting.decision {
                writeln!(out)?;
                difference(out, "The first decision differs", decision)?;
            }
        }
    }
    let lists = [
        ("New", &diff.new),
        ("Fixed", &diff.fixed),
        ("In both", &diff.remain),
        ("Not reached", &diff.unreached),
    ];
    for (title, incidents) in lists.into_iter().filter(|(_, incidents)| !incidents.is_empty()) {
        writeln!(out, "\n{title}")?;
        problems(out, incidents)?;
    }
    if diff.diverges.is_none() {
        return Ok(());
    }
    writeln!(out, "\nWatch both  botscope view {} {}", quoted(before), quoted(after))?;
    for (incidents, own, other) in [(&diff.new, after, before), (&diff.fixed, before, after)] {
        if let Some(problem) = Overview::new(incidents, None).problems.first() {
            let (own, other, id) = (quoted(own), quoted(other), plain(&problem.incident));
            writeln!(out, "Clip        botscope clip {own} --incident={id} --beside {other} -o both-{id}")?;
        }
    }
    Ok(())
}

fn difference(out: &mut impl Write, lead: &str, difference: &Difference) -> Result<()> {
    let Difference { frame, seconds, bot, field: what, place, before, after, .. } = difference;
    writeln!(out, "{}", plain(&format!("{lead} at {} (frame {frame}), in {bot}'s {what}", clock(*seconds))))?;
    field(out, "Where", place)?;
    field(out, "Before", before)?;
    field(out, "After", after)
}

/// Each once, by the incident that shows it best.
fn problems(out: &mut impl Write, incidents: &[Incident]) -> Result<()> {
    let problems = Overview::new(incidents, None).problems;
    for problem in problems.iter().take(MOST_ROWS) {
        let Some(lead) = incidents.iter().find(|incident| incident.id == problem.incident) else { continue };
        let all = match problem.incidents.len() {
            1 => String::new(),
            all => format!("; {} of {}", count(all, "incident"), problem.bots),
        };
        let Incident { cause, summary, id, .. } = lead;
        field(out, &clock(lead.start_seconds), &format!("{cause}: {summary} (id {id}{all})"))?;
    }
    more(out, problems.len())
}
