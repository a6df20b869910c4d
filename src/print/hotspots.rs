//! Many runs, and how they compare with another build's.

use std::io::{Result, Write};

use botscope_diagnose::{Comparison, Hotspot, Survey, count};

use super::layout::{MOST_ROWS, more, plain};
use crate::gate::Compared;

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

pub fn comparison(out: &mut impl Write, compared: &Compared) -> Result<()> {
    let Compared { before: Survey { bot_hours, incidents_per_bot_hour: rate, .. }, method, hotspots } =
        compared;
    writeln!(out, "\nThe other build has {rate:.2} incidents per bot-hour, in {bot_hours:.1} bot-hours")?;
    writeln!(out, "{method}")?;
    if !hotspots.is_empty() {
        writeln!(out, "\n{:<16}{:>8}{:>8}  hotspot, with incidents per bot-hour", "", "before", "after")?;
    }
    for comparison @ Comparison { before, after, hotspot, evidence, .. } in hotspots.iter().take(MOST_ROWS) {
        writeln!(out, "{:<16}{before:>8.2}{after:>8.2}  {}", comparison.word(), describe(hotspot))?;
        writeln!(out, "{:36}{}", "", plain(evidence))?;
    }
    more(out, hotspots.len())
}

pub fn describe(hotspot: &Hotspot) -> String {
    let level = hotspot.level.as_ref().map(|level| format!(" on {level}")).unwrap_or_default();
    plain(&format!("{}{level} at {}", hotspot.cause, hotspot.place))
}
