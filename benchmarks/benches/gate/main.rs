//! How often `--fail-on worse` fails a build against itself, and how often it catches each planted fault.
//!
//! Every match is played once. A gate then draws its runs from those, with the same seeds for both builds or
//! with other ones, as `soak --first-seed` gives.

use std::{process::ExitCode, sync::Arc};

use botscope_benchmarks::{Targets, diagnosed};
use botscope_diagnose::{Run, Trend, compare};
use botscope_sim::{Fault, Match, Setup};
use botscope_world::{Level, source::LevelSource};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const SIZES: [usize; 4] = [1, 5, 20, 100];
/// Twice the largest size, for two soaks that share no seed.
const SEEDS: u64 = 200;
/// A fault is played on the first of them.
const FAULTY_SEEDS: u64 = 100;
const GATES: usize = 400;

/// How a gate's two soaks are seeded.
#[derive(Clone, Copy)]
enum Seeds {
    Same,
    Other,
    /// The game is given the same seeds and ignores them, as one with threads or a clock may.
    Ignored,
}

fn soak(levels: &[Arc<Level>], fault: Option<Fault>, seeds: u64, seconds: f64) -> Vec<Run> {
    let play = |seed: u64| {
        let setup = Setup { seed, fault, seconds: Some(seconds), ..Setup::default() };
        let mut game = Match::new(levels[seed as usize % levels.len()].clone(), setup).unwrap();
        let report = diagnosed(&mut game);
        Run::new(format!("seed-{seed}"), &game.header(), &report)
    };
    (1..=seeds).into_par_iter().map(play).collect()
}

/// The share of gates that fail. Both soaks play the levels in the same mix.
fn failing(before: &[Run], after: &[Run], size: usize, seeds: Seeds) -> f64 {
    let fails = |gate: usize| {
        let mut random = ChaCha8Rng::seed_from_u64(gate as u64);
        let mut later = Vec::from_iter(after.sample(&mut random, size).cloned());
        let mut unused = Vec::from_iter(before.sample(&mut random, before.len()));
        if !matches!(seeds, Seeds::Same) {
            unused.retain(|run| later.iter().all(|it| it.seed != run.seed));
        }
        let mut earlier = Vec::new();
        for run in &mut later {
            let fits = |it: &&Run| {
                if matches!(seeds, Seeds::Same) { it.seed == run.seed } else { it.level == run.level }
            };
            let twin = unused.swap_remove(unused.iter().position(fits).unwrap_or(0));
            if matches!(seeds, Seeds::Ignored) {
                run.seed = twin.seed;
            }
            earlier.push(twin.clone());
        }
        compare(&earlier, &later).iter().any(|hotspot| hotspot.trend <= Trend::Worse)
    };
    (0..GATES).into_par_iter().filter(|&gate| fails(gate)).count() as f64 / GATES as f64
}

fn row(name: &str, shares: &[f64]) {
    let cells = Vec::from_iter(shares.iter().map(|share| format!("{:.1}%", share * 100.0)));
    println!("| {name} | {} |", cells.join(" | "));
}

fn main() -> ExitCode {
    let levels =
        Vec::from_iter(LevelSource::designed_names().map(|name| Arc::new(Level::open(name).unwrap())));
    let mut targets = Targets::default();
    let mut healthy = Vec::<((usize, f64), Vec<Run>)>::new();
    let mut troubled = Vec::new();

    println!("Caught, with the same seeds and then with others, at {SIZES:?} runs");
    for fault in Fault::ALL {
        let suited = Vec::from_iter(levels.iter().filter(|level| fault.suits(level)).cloned());
        let kind = (suited.len(), fault.seconds_to_show());
        if healthy.iter().all(|(known, _)| *known != kind) {
            healthy.push((kind, soak(&suited, None, SEEDS, kind.1)));
        }
        let before = &healthy.iter().find(|(known, _)| *known == kind).unwrap().1;
        let is_noise = matches!(fault, Fault::Jam | Fault::Snagged);
        let after = soak(&suited, Some(fault), if is_noise { SEEDS } else { FAULTY_SEEDS }, kind.1);
        let caught =
            [Seeds::Same, Seeds::Other].map(|seeds| SIZES.map(|size| failing(before, &after, size, seeds)));
        row(fault.name(), caught.as_flattened());
        targets.check(
            caught[0][1] >= 0.95,
            format!("{fault} caught by 95% of gates of 5 runs with the same seeds"),
        );
        targets.check(
            caught[1][1] >= 0.95,
            format!("{fault} caught by 95% of gates of 5 runs with other seeds"),
        );
        troubled.extend(is_noise.then_some((fault.name(), after)));
    }

    println!("\nFalse alarms between two soaks of one build, at {SIZES:?} runs");
    let longest = healthy.into_iter().max_by(|a, b| a.0.partial_cmp(&b.0).unwrap()).unwrap().1;
    for (name, runs) in [("healthy", longest)].into_iter().chain(troubled) {
        for (seeds, how) in [(Seeds::Same, "the same"), (Seeds::Other, "other"), (Seeds::Ignored, "ignored")]
        {
            let alarms = SIZES.map(|size| failing(&runs, &runs, size, seeds));
            row(&format!("{name}, {how} seeds"), &alarms);
            targets.check(
                alarms.iter().all(|&it| it < 0.05),
                format!("under 5% false alarms: {name}, {how} seeds"),
            );
        }
    }
    targets.verdict()
}
