use std::{
    io::{self, Write},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use botscope_diagnose::{clock, count};
use botscope_find::{Condition, Error, Found, Span, find};
use botscope_store::Location;
use rayon::prelude::*;
use serde::Serialize;

use crate::{open, print::plain, progress, words};

const STEPS: u64 = 100;

/// List the times when a condition held for a bot
#[derive(clap::Args)]
#[command(after_help = format!("Fields: {}

Examples:
  botscope find match-1 --where \"health < 30 && blackboard.ammo == 0\"
  botscope find nightly --where \"behaviour == 'Chase' and speed < 0.2\" --for 3",
    Vec::from_iter(botscope_find::fields()).join(", ")))]
pub struct Args {
    /// Recordings, files of trace lines or CSV, sessions' URLs, or folders of recordings
    #[arg(value_name = "REC", required = true)]
    recordings: Vec<Location>,
    /// What is true of a bot in a frame. Places and speeds are in the game's own units
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: String,
    /// Only spans that last at least this long
    #[arg(long = "for", value_name = "SECONDS", value_parser = words::duration)]
    least: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Answer {
    spans: Vec<Listed>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    span: Span,
    recording: String,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let condition = args.condition.parse().context("--where")?;
    let locations = open::each_in(&args.recordings);
    let answer = search(&locations, &condition, args.least.unwrap_or_default().as_secs_f64())?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&answer)?)?;
    } else {
        write_table(&mut out, &answer.spans, locations.len() > 1)?;
    }
    answer.warnings.iter().map(|warning| plain(warning)).for_each(open::warn);
    Ok(ExitCode::SUCCESS)
}

/// What one recording never has is a warning, unless every one of them lacks something.
fn search(locations: &[Location], condition: &Condition, least_seconds: f64) -> Result<Answer> {
    let bar = progress::bar(locations.len() as u64 * STEPS, "searching");
    let search_one = |location: &Location| -> Result<(Found, Option<String>)> {
        let (recording, mut shown) = (open::recording(location)?, 0);
        let outcome = find(recording.reader(), condition, least_seconds, &mut |done| {
            let steps = (done * STEPS as f64) as u64;
            bar.inc(steps.saturating_sub(std::mem::replace(&mut shown, steps)));
            true
        });
        match outcome {
            Ok(found) => Ok((found, None)),
            Err(Error::Unrecorded { lack, found }) => Ok((found, Some(lack))),
            Err(error) => bail!("{location}: {}", plain(&error.to_string())),
        }
    };
    let outcomes = locations.par_iter().map(search_one).collect::<Result<Vec<_>>>()?;
    if let Some((_, Some(lack))) =
        outcomes.first().filter(|_| outcomes.iter().all(|(_, lack)| lack.is_some()))
    {
        bail!("{}: {}", locations[0], plain(lack));
    }
    let mut answer = Answer::default();
    for (location, (found, lack)) in locations.iter().zip(outcomes) {
        let prefix = if locations.len() > 1 { format!("{location}: ") } else { String::new() };
        answer
            .warnings
            .extend(lack.iter().chain(&found.warnings).map(|warning| format!("{prefix}{warning}")));
        answer
            .spans
            .extend(found.spans.into_iter().map(|span| Listed { span, recording: location.to_string() }));
    }
    Ok(answer)
}

fn write_table(out: &mut impl Write, spans: &[Listed], are_many: bool) -> io::Result<()> {
    if spans.is_empty() {
        return writeln!(out, "No span matches.");
    }
    writeln!(out, "{:>9} {:>9} {:>9}  {:<15} bot", "from", "to", "length", "frames")?;
    for Listed { span, recording } in spans {
        let (from, to) = (clock(span.start_seconds), clock(span.end_seconds));
        let frames = format!("{}-{}", span.start_frame, span.end_frame);
        let source = if are_many { format!(" in {recording}") } else { String::new() };
        let bot = plain(&format!("{} #{}{source}", span.bot, span.bot_id));
        writeln!(out, "{from:>9} {to:>9} {:>7.2} s  {frames:<15} {bot}", span.play_seconds)?;
    }
    let seconds: f64 = spans.iter().map(|listed| listed.span.play_seconds).sum();
    writeln!(out, "{}, {seconds:.1} s in all", count(spans.len(), "span"))
}
