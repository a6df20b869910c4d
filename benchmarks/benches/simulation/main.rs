//! How fast a match is played and recorded without video, and how that grows with the number of bots.
//!
//! Each time is the least of several rounds. It is the CPU time of the whole process, so it includes the
//! recorder's threads.

use std::process::ExitCode;

use botscope_benchmarks::{Targets, record};
use botscope_sim::{Match, Setup};
use botscope_world::{Level, source::LevelSource};
use cpu_time::ProcessTime;

const ROUNDS: usize = 3;
const SECONDS: f64 = 180.0;
const LEAST_SPEED: f64 = 100.0;
/// What ten times the bots may cost.
const MOST_GROWTH: f64 = 20.0;

/// From setting the match up to closing its recording.
fn cpu_seconds(level: &Level, team_size: usize) -> f64 {
    let round = |_| {
        let (folder, started) = (tempfile::tempdir().unwrap(), ProcessTime::now());
        let setup = Setup { team_size, seconds: Some(SECONDS), ..Setup::default() };
        record(Match::new(level.clone(), setup).unwrap(), &folder.path().join("match"));
        started.elapsed()
    };
    (0..ROUNDS).map(round).min().unwrap().as_secs_f64()
}

fn main() -> ExitCode {
    let mut targets = Targets::default();
    println!("| Level | 12 bots, CPU s | Times real time | 120 bots, CPU s | Times the cost of 12 |");
    println!("|---|---|---|---|---|");
    for name in LevelSource::designed_names() {
        let level = Level::open(name).unwrap();
        let [few, many] = [6, 60].map(|team_size| cpu_seconds(&level, team_size));
        let (speed, growth) = (SECONDS / few, many / few);
        println!("| {name} | {few:.2} | {speed:.0} | {many:.2} | {growth:.1} |");
        targets.check(speed >= LEAST_SPEED, format!("{name} at {LEAST_SPEED} times real time"));
        targets.check(
            growth <= MOST_GROWTH,
            format!("ten times the bots on {name} at {MOST_GROWTH} times the cost"),
        );
    }
    targets.verdict()
}
