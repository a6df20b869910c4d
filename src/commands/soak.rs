use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use botscope_diagnose::{Diagnoser, Run, SettingsFile, Survey};
use botscope_sim::Match;
use botscope_store::{NewRecording, settings, whole};
use botscope_trace::{Assembler, Draft, Header, Pace, Recorder};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    gate::{Gate, GateArgs},
    labels::Labels,
    levels::RotationArgs,
    match_options::{self, MatchOptions},
    print, progress,
};

/// Play many seeds on all cores, and find where bots get stuck
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope soak --seeds 100 --out soak-main
  botscope soak --seeds 100 --out soak-new --against soak-main --fail-on worse")]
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
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    survey: Survey,
    /// Bots that stopped playing would have no incidents either.
    captures_per_match: f64,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (gate, summary_file) = (args.gate.load()?, args.out.join("summary.json"));
    ensure!(!summary_file.exists(), "{} already holds a soak; choose another folder", args.out.display());
    gate.warn_if_unlike(&[&gate.settings().cloned().unwrap_or_default()]);
    let rotation = args.rotation.open()?;
    fs::create_dir_all(&args.out).with_context(|| format!("cannot create {}", args.out.display()))?;

    let bar = progress::bar(args.seeds.into(), "soaking");
    let played = (0..args.seeds).into_par_iter().filter(|_| !progress::interrupted()).map(|index| {
        let seed = u64::from(args.first_seed) + u64::from(index);
        let (name, level) = rotation.level_for(seed);
        let start = || Match::new(level.clone(), args.options.setup(seed));
        let played = play(&args, name, seed, start, gate.given.as_ref());
        bar.inc(1);
        played.with_context(|| format!("seed {seed}"))
    });
    let (runs, captures): (Vec<_>, Vec<u32>) = played.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    drop(bar);

    let captures_per_match = f64::from(captures.iter().sum::<u32>()) / runs.len().max(1) as f64;
    let summary = Summary { survey: Survey::new(runs), captures_per_match };
    ensure!(!summary_file.exists(), "another soak has written {} meanwhile", summary_file.display());
    whole::write(&summary_file, serde_json::to_vec_pretty(&summary)?)
        .with_context(|| format!("cannot write {}", summary_file.display()))?;

    let (printed, runs) = (summary.print(&gate), &summary.survey.runs);
    ensure!(
        runs.len() == args.seeds as usize,
        "interrupted; {} holds the runs so far",
        summary_file.display()
    );
    gate.verdict(runs, printed)
}

impl Summary {
    fn print(&self, gate: &Gate) -> io::Result<()> {
        let (Self { survey, captures_per_match }, mut out) = (self, io::stdout().lock());
        print::survey(&mut out, survey)?;
        let held = survey.hold_share * 100.0;
        writeln!(out, "\n{captures_per_match:.1} captures a match; {held:.1}% of the time in a hold")?;
        match gate.compare(&survey.runs) {
            Some((before, comparisons)) => print::comparison(&mut out, &before, &comparisons),
            None => Ok(()),
        }
    }
}

/// Diagnoses a match as it plays, and returns its run and captures. Most matches are healthy, so it is
/// cheaper to play the others again to record them than to record all.
fn play(
    args: &Args,
    level: &str,
    seed: u64,
    start: impl Fn() -> Result<Match, botscope_sim::SetupError>,
    given: Option<&SettingsFile>,
) -> Result<(Run, u32)> {
    let (mut game, mut draft) = (start()?, Draft::new());
    let header = Arc::new(match_options::header(&game, level, &args.options.setup(seed), &args.labels));
    let settings = given.map(SettingsFile::settings).cloned().unwrap_or_default();
    let mut assembler = Assembler::new(header.clone());
    let mut diagnoser = Diagnoser::new(header.clone(), settings);
    while game.outcome().is_none() {
        game.step(&mut draft);
        diagnoser.push(&*assembler.apply(draft.to_update())?);
    }
    let (report, folder) = (diagnoser.finish(), args.out.join(format!("seed-{seed}")));
    if !report.incidents.is_empty() {
        keep(start()?, &header, given, &folder)?;
    }
    Ok((Run::new(folder.display().to_string(), &header, &report), game.tally().captures))
}

fn keep(mut game: Match, header: &Header, given: Option<&SettingsFile>, folder: &Path) -> Result<()> {
    let (staged, mut draft) = (NewRecording::create(folder)?, Draft::new());
    let mut recorder = Recorder::create_paced(staged.path(), header.clone(), Pace::Headless)?;
    while game.outcome().is_none() {
        game.step(&mut draft);
        recorder.record(&draft)?;
    }
    recorder.finish()?;
    settings::keep_in(staged.path(), given)?;
    Ok(staged.finish()?)
}
