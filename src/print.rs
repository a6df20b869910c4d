//! Diagnoses as text for a terminal.

use std::io::{Result, Write};

use botscope_diagnose::{
    Change, Comparison, Hotspot, Incident, Logic, Moment, Survey, Trend, clock, coordinates,
};

use crate::words::{count, quoted};

const WIDTH: usize = 110;

/// Rows of a long table that are shown before the rest are only counted.
const MOST_ROWS: usize = 20;

/// A label and its text, wrapped to hang under itself. A trace's text cannot steer the terminal.
fn field(out: &mut impl Write, label: &str, text: &str) -> Result<()> {
    let mut line = format!("  {label:<9}");
    let indent = line.chars().count();
    for word in text.split(|c: char| c == ' ' || c.is_control()) {
        if line.chars().count() > indent && line.chars().count() + 1 + word.chars().count() > WIDTH {
            writeln!(out, "{line}")?;
            line = " ".repeat(indent);
        }
        line = line + " " + word;
    }
    writeln!(out, "{line}")
}

fn place(region: &Option<String>, position: [f32; 3]) -> String {
    region.iter().cloned().chain([coordinates(position)]).collect::<Vec<_>>().join(" ")
}

fn match_clock(seconds: Option<f32>) -> String {
    seconds.map(|seconds| format!(", match clock {}", clock(seconds.into()))).unwrap_or_default()
}

/// `number` is its place in the recording, counted from 1.
pub fn incident(out: &mut impl Write, number: usize, incident: &Incident, recording: &str) -> Result<()> {
    let Incident { id, cause, start_frame, end_frame, .. } = incident;
    writeln!(out, "\nIncident {number}: {cause}, {} (id {id})", incident.bot.escape_debug())?;
    field(out, "What", &incident.summary)?;
    let (from, to) = (clock(incident.start_seconds), clock(incident.end_seconds));
    field(
        out,
        "When",
        &format!("{from} to {to}, frames {start_frame} to {end_frame}{}", match_clock(incident.clock)),
    )?;
    field(out, "Where", &place(&incident.region, incident.position))?;
    field(out, "Trying", &incident.trying)?;
    if !incident.others.is_empty() {
        let behind =
            incident.behind.as_ref().map(|id| format!("; queued behind incident {id}")).unwrap_or_default();
        field(out, "With", &(incident.others.join(", ") + &behind))?;
    }
    field(out, "Ended", &incident.ending)?;
    for (index, evidence) in incident.evidence.iter().enumerate() {
        let text = format!("{} (frame {}) {}", clock(evidence.seconds), evidence.frame, evidence.text);
        field(out, if index == 0 { "Evidence" } else { "" }, &text)?;
    }
    field(out, "Try", &incident.suggestion)?;
    writeln!(out, "  Clip      botscope clip {} --incident={id} -o stuck-{id}", quoted(recording))
}

pub fn moment(out: &mut impl Write, moment: &Moment) -> Result<()> {
    let when = format!("{}, frame {}{}", clock(moment.seconds), moment.frame, match_clock(moment.clock));
    writeln!(out, "\n{} at {when}", moment.bot.escape_debug())?;
    field(out, "Where", &place(&moment.region, moment.position))?;
    if !moment.running.is_empty() {
        field(out, "Running", &moment.running.join(" + "))?;
    }
    for (index, reason) in moment.reasons.iter().enumerate() {
        field(
            out,
            if index == 0 { "Why" } else { "" },
            &format!("{} {}", clock(reason.seconds), reason.sentence()),
        )?;
        for loser in &reason.rejected {
            field(out, "", &format!("    not {}: {}", loser.option, loser.because))?;
        }
    }
    if moment.reasons.is_empty() {
        field(out, "Why", "the trace has no `decisions` for this")?;
    }
    for (label, fact) in &moment.facts {
        field(out, &(label[..1].to_uppercase() + &label[1..]), fact)?;
    }
    let board: Vec<_> = moment.blackboard.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    if board.is_empty() { Ok(()) } else { field(out, "Board", &board.join(", ")) }
}

/// The holes in an AI's logic, and with `in_full` the use of every behaviour.
pub fn logic(out: &mut impl Write, logic: &Logic, in_full: bool) -> Result<()> {
    if logic.never_ran.is_empty() && logic.always_failed.is_empty() && logic.changes.is_empty() && !in_full {
        return Ok(());
    }
    writeln!(
        out,
        "\nBehaviours{}",
        logic.graph.as_ref().map(|graph| format!(" of {}", graph.escape_debug())).unwrap_or_default()
    )?;
    for (label, names) in [("Never ran", &logic.never_ran), ("Only fail", &logic.always_failed)] {
        if !names.is_empty() {
            field(out, label, &names.join(", "))?;
        }
    }
    if !in_full {
        let commonest = |it: &Change| {
            format!(
                "most often {} → {} ({}); --behaviours lists all",
                it.from,
                it.to,
                count(it.count as usize, "time")
            )
        };
        return logic.changes.first().map_or(Ok(()), |change| field(out, "Changes", &commonest(change)));
    }
    for (index, change) in logic.changes.iter().enumerate() {
        field(
            out,
            if index == 0 { "Changes" } else { "" },
            &format!("{:>5}  {} → {}", change.count, change.from, change.to),
        )?;
    }
    writeln!(out, "  {:<28}{:>9}{:>11}{:>8}{:>10}", "", "started", "succeeded", "failed", "seconds")?;
    logic.behaviours.iter().try_for_each(|(name, runs)| {
        let name = name.escape_debug().to_string();
        writeln!(
            out,
            "  {name:<28}{:>9}{:>11}{:>8}{:>10.0}",
            runs.started, runs.succeeded, runs.failed, runs.seconds
        )
    })
}

pub fn survey(out: &mut impl Write, survey: &Survey) -> Result<()> {
    let incidents = count(survey.runs.iter().map(|run| run.incidents.len()).sum(), "incident");
    let (runs, Survey { bot_hours, incidents_per_bot_hour: rate, .. }) =
        (count(survey.runs.len(), "run"), survey);
    writeln!(out, "{incidents} in {runs} and {bot_hours:.1} bot-hours: {rate:.2} per bot-hour")?;
    if !survey.hotspots.is_empty() {
        writeln!(out, "\n{:>9} {:>9}  hotspot", "time lost", "incidents")?;
    }
    for hotspot in survey.hotspots.iter().take(MOST_ROWS) {
        writeln!(out, "{:>7.0} s {:>9}  {}", hotspot.seconds_lost, hotspot.incidents, describe(hotspot))?;
        writeln!(out, "{:21}longest: incident {} of {}", "", hotspot.incident, hotspot.recording)?;
    }
    more(out, survey.hotspots.len())
}

pub fn comparison(out: &mut impl Write, before: &Survey, comparisons: &[Comparison]) -> Result<()> {
    let Survey { bot_hours, incidents_per_bot_hour: rate, .. } = before;
    writeln!(out, "\nThe other build has {rate:.2} incidents per bot-hour, in {bot_hours:.1} bot-hours")?;
    if !comparisons.is_empty() {
        writeln!(
            out,
            "\n{:<8}{:>8}{:>8}  hotspot (rates per bot-hour; same is within chance)",
            "", "before", "after"
        )?;
    }
    for Comparison { trend, before, after, hotspot } in comparisons.iter().take(MOST_ROWS) {
        let trend = match trend {
            Trend::New => "new",
            Trend::Worse => "worse",
            Trend::Same => "same",
            Trend::Better => "better",
            Trend::Gone => "gone",
        };
        writeln!(out, "{trend:<8}{before:>8.2}{after:>8.2}  {}", describe(hotspot))?;
    }
    more(out, comparisons.len())
}

fn describe(hotspot: &Hotspot) -> String {
    let level = hotspot.level.as_ref().map(|level| format!(" on {level}")).unwrap_or_default();
    format!("{}{level} at {}", hotspot.cause, place(&hotspot.region, hotspot.position))
        .replace(char::is_control, " ")
}

fn more(out: &mut impl Write, rows: usize) -> Result<()> {
    if rows > MOST_ROWS {
        writeln!(out, "and {} more, which the JSON lists", rows - MOST_ROWS)
    } else {
        Ok(())
    }
}
