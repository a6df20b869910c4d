mod ours;
mod theirs;

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use botscope_diagnose::{Run, Survey};
use botscope_store::whole;
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    gate::{Gate, GateArgs},
    labels::Labels,
    levels::RotationArgs,
    match_options::MatchOptions,
    print, progress, words,
};

/// Play many seeds on all cores, and find where bots get stuck
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope soak --seeds 100 --out soak-main
  botscope soak --seeds 100 --out soak-new --against soak-main --fail-on worse
  botscope soak --seeds 20 --out soak-mine -- godot --headless --fixed-fps 60 -- --seed={seed}")]
pub struct Args {
    /// How many matches to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// The first match's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// The folder for summary.json and for the recordings that have incidents
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    rotation: RotationArgs,
    #[command(flatten)]
    options: MatchOptions,
    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    gate: GateArgs,
    /// Stop a run of GAME after this long, and fail
    #[arg(long, value_name = "SECONDS", requires = "game", value_parser = words::duration)]
    timeout: Option<Duration>,
    /// Your own game and its arguments, as for `botscope run`, in which {seed} becomes each seed
    #[arg(last = true, conflicts_with_all = ["levels", "red", "blue", "team_size", "seconds", "fault"])]
    game: Vec<OsString>,
}

/// What one seed came to.
#[derive(Default)]
struct Outcome {
    /// One for each level that was played.
    runs: Vec<Run>,
    captures: u32,
    failure: Option<anyhow::Error>,
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    survey: Survey,
    /// Bots that stopped playing would have no incidents either. Only our own game counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    captures_per_match: Option<f64>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (gate, summary_file) = (args.gate.load()?, args.out.join("summary.json"));
    ensure!(!summary_file.exists(), "{} already holds a soak; choose another folder", args.out.display());
    gate.warn_if_unlike(&[&gate.settings().cloned().unwrap_or_default()]);
    let rotation = args.game.is_empty().then(|| args.rotation.open()).transpose()?;
    fs::create_dir_all(&args.out).with_context(|| format!("cannot create {}", args.out.display()))?;

    let bar = progress::bar(args.seeds.into(), "soaking");
    let played = (0..args.seeds).into_par_iter().filter(|_| !progress::interrupted()).map(|index| {
        let seed = u64::from(args.first_seed) + u64::from(index);
        let outcome = match &rotation {
            Some(rotation) => ours::play(&args, rotation, seed, gate.given.as_ref()),
            None => theirs::play(&args, seed, gate.given.as_ref()),
        };
        bar.inc(1);
        outcome.with_context(|| format!("seed {seed}"))
    });
    let mut outcomes = played.collect::<Result<Vec<_>>>()?;
    drop(bar);

    let mut runs = Vec::from_iter(outcomes.iter_mut().flat_map(|outcome| outcome.runs.drain(..)));
    let captures: u32 = outcomes.iter().map(|outcome| outcome.captures).sum();
    let captures_per_match = rotation.map(|_| f64::from(captures) / runs.len().max(1) as f64);
    if outcomes.len() < args.seeds as usize {
        let flaw = format!("it was interrupted after {} of {} seeds", outcomes.len(), args.seeds);
        runs.push(Run { recording: args.out.display().to_string(), flaw: Some(flaw), ..Run::default() });
    }
    let summary = Summary { survey: Survey::new(runs), captures_per_match };
    ensure!(!summary_file.exists(), "another soak has written {} meanwhile", summary_file.display());
    whole::write(&summary_file, serde_json::to_vec_pretty(&summary)?)
        .with_context(|| format!("cannot write {}", summary_file.display()))?;

    let verdict = gate.verdict(&summary.survey.runs, summary.print(&gate))?;
    ensure!(!progress::interrupted(), "interrupted; {} holds the runs so far", summary_file.display());
    let failures =
        Vec::from_iter(outcomes.iter().filter_map(|it| Some(format!("{:#}", it.failure.as_ref()?))));
    if !failures.is_empty() {
        bail!(
            "{} of {} failed\n{}",
            failures.len(),
            words::count(outcomes.len(), "seed"),
            failures.join("\n")
        );
    }
    Ok(verdict)
}

impl Summary {
    fn print(&self, gate: &Gate) -> io::Result<()> {
        let (Self { survey, captures_per_match }, mut out) = (self, io::stdout().lock());
        print::survey(&mut out, survey)?;
        let held = survey.hold_share * 100.0;
        let captures = captures_per_match.map(|captures| format!("{captures:.1} captures a match; "));
        writeln!(out, "\n{}{held:.1}% of the time in a hold", captures.unwrap_or_default())?;
        gate.compare(&survey.runs).map_or(Ok(()), |compared| print::comparison(&mut out, &compared))
    }
}
