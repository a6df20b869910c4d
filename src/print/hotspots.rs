//! Many runs, and how they compare with another build's.

use std::io::{Result, Write};

use botscope_diagnose::{Comparison, Hotspot, Survey, Trend, count};

use super::layout::{MOST_ROWS, more, plain};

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
    plain(&format!("{}{level} at {}", hotspot.cause, hotspot.place))
}
