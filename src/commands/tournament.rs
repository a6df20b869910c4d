use std::{
    collections::BTreeMap,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use botscope_sim::{Match, Setup};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    levels::{Rotation, RotationArgs},
    match_options::MatchOptions,
    progress,
};

/// Play two AIs against each other on all cores, and count the wins
///
/// Each seed is played twice on one level, with the sides swapped. With one AI on both sides it is played once.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope tournament --red tree --blue baseline --matches 200
  botscope tournament --red tree --blue fsm --matches 20 --level harbour --json")]
pub struct Args {
    /// How many matches to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// The first two matches' seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    #[command(flatten)]
    rotation: RotationArgs,
    #[command(flatten)]
    options: MatchOptions,
    /// Print the totals and every match as JSON
    #[arg(long)]
    json: bool,
}

/// One match, with what `record` needs to play it again.
#[derive(Serialize)]
struct Played<'a> {
    level: &'a str,
    seed: u64,
    /// Red, then blue.
    ais: [&'static str; 2],
    score: [u32; 2],
    /// `red` or `blue`; null for a draw.
    winner: Option<&'static str>,
    #[serde(skip)]
    winning_ai: Option<&'static str>,
}

#[derive(Serialize)]
struct Results<'a> {
    wins: BTreeMap<&'static str, usize>,
    draws: usize,
    matches: &'a [Played<'a>],
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (rotation, bar) = (args.rotation.open()?, progress::bar(args.matches.into(), "playing"));
    let wanted = (0..args.matches).into_par_iter().filter(|_| !progress::interrupted());
    let played = wanted.map(|index| play(&args, &rotation, index)).inspect(|_| bar.inc(1));
    let matches = played.collect::<Result<Vec<_>>>()?;
    drop(bar);

    let (ais, mut out) = ([args.options.red.name(), args.options.blue.name()], io::stdout().lock());
    if args.json {
        let won_by = |ai| matches.iter().filter(|played| played.winning_ai == ai).count();
        let wins = ais.into_iter().map(|ai| (ai, won_by(Some(ai)))).collect();
        writeln!(
            out,
            "{}",
            serde_json::to_string(&Results { wins, draws: won_by(None), matches: &matches })?
        )?;
    } else if ais[0] == ais[1] {
        print_table(&mut out, &matches, ["red", "blue"], |played| played.winner)?;
    } else {
        print_table(&mut out, &matches, ais, |played| played.winning_ai)?;
    }
    ensure!(
        matches.len() == args.matches as usize,
        "interrupted after {} of {}",
        matches.len(),
        args.matches
    );
    Ok(ExitCode::SUCCESS)
}

fn play<'a>(args: &Args, rotation: &'a Rotation, index: u32) -> Result<Played<'a>> {
    // An AI that swapped sides with itself would play the same match twice.
    let legs = if args.options.red == args.options.blue { 1 } else { 2 };
    let seed = u64::from(args.first_seed) + u64::from(index / legs);
    let (mut setup, (name, level)) = (args.options.setup(seed), rotation.level_for(seed));
    if index % legs == 1 {
        setup = Setup { red: setup.blue, blue: setup.red, ..setup };
    }
    let outcome = Match::new(level.clone(), setup).with_context(|| format!("seed {seed}"))?.play_out();
    let ais = [setup.red.name(), setup.blue.name()];
    Ok(Played {
        level: name,
        seed,
        ais,
        score: outcome.score,
        winner: outcome.winner.map(|team| team.name()),
        winning_ai: outcome.winner.map(|team| ais[team.index()]),
    })
}

/// A row for each level, and one for all.
fn print_table(
    out: &mut impl Write,
    matches: &[Played],
    rivals: [&str; 2],
    winner: fn(&Played) -> Option<&'static str>,
) -> Result<()> {
    let mut levels = BTreeMap::<_, Vec<_>>::new();
    for played in matches {
        levels.entry(played.level).or_default().push(winner(played));
    }
    let width = levels.keys().map(|level| level.chars().count()).fold("level".len(), usize::max);
    writeln!(
        out,
        "{:width$}  {:>8}  {:>8}  {:>5}  won by {}",
        "level", rivals[0], rivals[1], "draws", rivals[0]
    )?;
    for (level, winners) in levels.into_iter().chain([("all", matches.iter().map(winner).collect())]) {
        let [first, second, draws] = [Some(rivals[0]), Some(rivals[1]), None]
            .map(|one| winners.iter().filter(|&&won| won == one).count());
        let percent = 100.0 * first as f64 / winners.len().max(1) as f64;
        writeln!(out, "{level:width$}  {first:>8}  {second:>8}  {draws:>5}  {percent:>5.1}%")?;
    }
    Ok(())
}
