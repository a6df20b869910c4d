use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use botscope_diagnose::{Diagnoser, Run, Settings, Survey};
use botscope_sim::Match;
use botscope_trace::{Assembler, Draft, Header, Pace, Recorder};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    gate::{Gate, GateArgs},
    labels::Labels,
    lineup::{self, Lineup},
    print, progress,
    rota::RotaArgs,
    staging::{self, Staged},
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
    rota: RotaArgs,
    #[command(flatten)]
    lineup: Lineup,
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
    let rota = args.rota.open()?;
    fs::create_dir_all(&args.out).with_context(|| format!("cannot create {}", args.out.display()))?;

    let bar = progress::bar(args.seeds.into(), "soaking");
    let played = (0..args.seeds).into_par_iter().filter(|_| !progress::interrupted()).map(|index| {
        let seed = u64::from(args.first_seed) + u64::from(index);
        let (name, level) = rota.level_for(seed);
        let start = || Match::new(level.clone(), args.lineup.setup(seed));
        let played = play(&args, name, seed, start, &gate.settings);
        bar.inc(1);
        played.with_context(|| format!("seed {seed}"))
    });
    let (runs, captures): (Vec<_>, Vec<u32>) = played.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    drop(bar);

    let captures_per_match = f64::from(captures.iter().sum::<u32>()) / runs.len().max(1) as f64;
    let summary = Summary { survey: Survey::new(runs), captures_per_match };
    staging::write_file(&summary_file, false, |file| {
        Ok(file.write_all(&serde_json::to_vec_pretty(&summary)?)?)
    })?;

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
    settings: &Settings,
) -> Result<(Run, u32)> {
    let (mut game, mut draft) = (start()?, Draft::new());
    let header = Arc::new(lineup::header(&game, level, &args.lineup.setup(seed), &args.labels));
    let (mut assembler, mut diagnoser) =
        (Assembler::new(header.clone()), Diagnoser::new(header.clone(), settings.clone()));
    while game.outcome().is_none() {
        game.step(&mut draft);
        diagnoser.push(&*assembler.apply(draft.to_update())?);
    }
    let (report, folder) = (diagnoser.finish(), args.out.join(format!("seed-{seed}")));
    if !report.incidents.is_empty() {
        keep(start()?, &header, &folder)?;
    }
    Ok((Run::new(folder.display().to_string(), &header, &report), game.tally().captures))
}

fn keep(mut game: Match, header: &Header, folder: &Path) -> Result<()> {
    let (staged, mut draft) = (Staged::recording(folder)?, Draft::new());
    let mut recorder = Recorder::create_paced(staged.path(), header.clone(), Pace::Headless)?;
    while game.outcome().is_none() {
        game.step(&mut draft);
        recorder.record(&draft)?;
    }
    recorder.finish()?;
    staged.finish_recording()
}
