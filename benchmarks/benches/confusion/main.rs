//! How often `why` finds a planted fault and names it rightly, judged by the game's own record.
//!
//! Each fault is played on 20 seeds, on the designed levels that suit it in turn, and then on each level file that is
//! named on the command line. Every disagreement goes to standard error. `FAULT=jam` plays one fault, and
//! `FIRST_SEED=101` plays other seeds.

mod score;

use std::{env, process::ExitCode, sync::Arc};

use botscope_benchmarks::{Targets, arguments, diagnosed};
use botscope_sim::{Fault, Match, Setup};
use botscope_world::{Level, source::LevelSource};
use rayon::prelude::*;
use score::Score;

const SEEDS: u64 = 20;
/// Each match lasts this long, or as long as its fault needs.
const SECONDS: f64 = 60.0;

fn play(level: &Arc<Level>, fault: Fault, seed: u64) -> Score {
    let seconds = SECONDS.max(fault.seconds_to_show());
    let setup = Setup { seed, fault: Some(fault), seconds: Some(seconds), ..Setup::default() };
    let mut game = Match::new(level.clone(), setup).unwrap();
    let report = diagnosed(&mut game);
    Score::of(
        level.name(),
        &format!("--level {} --seed {seed} --seconds {seconds} --fault {fault}", level.name()),
        &game.episodes(),
        &report.incidents,
    )
}

fn main() -> ExitCode {
    let faults = env::var("FAULT").map_or(Fault::ALL.to_vec(), |name| vec![name.parse().unwrap()]);
    let first_seed = env::var("FIRST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let matches: Vec<_> = faults
        .iter()
        .flat_map(|&fault| (first_seed..first_seed + SEEDS).map(move |seed| (fault, seed)))
        .collect();
    let designed = LevelSource::designed_names().map(str::to_owned).collect();

    let mut targets = Targets::default();
    for names in [designed].into_iter().chain(arguments().into_iter().map(|file| vec![file])) {
        let levels: Vec<_> = names.iter().map(|name| Arc::new(Level::open(name).unwrap())).collect();
        let scores = matches.par_iter().filter_map(|&(fault, seed)| {
            let suited = Vec::from_iter(levels.iter().filter(|level| fault.suits(level)));
            (!suited.is_empty()).then(|| play(suited[seed as usize % suited.len()], fault, seed))
        });
        let score = scores.reduce(Score::default, Score::plus);
        println!("\n{}:\n\n{score}", levels.iter().map(|level| level.name()).collect::<Vec<_>>().join(", "));
        score.disagreements.iter().for_each(|line| eprintln!("{line}"));
        targets.check(score.recall() >= 0.95, "95% of planted episodes found with the right cause");
        targets.check(score.precision() >= 0.95, "95% of incidents real");
    }
    targets.verdict()
}
