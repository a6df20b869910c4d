//! What the benchmarks share. Internal to Botscope.

pub mod lines;

use std::{
    env, fmt, fs,
    hint::black_box,
    path::Path,
    process::{Command, ExitCode, Stdio},
    sync::Arc,
    time::Duration,
};

use botscope_diagnose::{Diagnoser, Report, Settings};
use botscope_sim::{Match, Setup};
use botscope_trace::{Assembler, Draft, Pace, Recorder};
use botscope_world::Level;
use cpu_time::{ProcessTime, ThreadTime};

/// Six `tree` bots against six `fsm` bots on the quarry, with seed 1.
pub fn real_match(seconds: f64) -> Match {
    Match::new(Level::open("quarry").unwrap(), Setup { seed: 1, seconds: Some(seconds), ..Setup::default() })
        .unwrap()
}

/// Records [`real_match`] with no video.
pub fn record_match(folder: &Path, seconds: f64) {
    record(real_match(seconds), folder);
}

/// Plays a match to its end and records it with no video.
pub fn record(mut game: Match, folder: &Path) {
    let mut draft = Draft::new();
    let mut recorder = Recorder::create_paced(folder, game.header(), Pace::Headless).unwrap();
    while game.outcome().is_none() {
        game.step(&mut draft);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}

/// Plays a match to its end and diagnoses it, with no recording.
pub fn diagnosed(game: &mut Match) -> Report {
    let (header, mut draft) = (Arc::new(game.header()), Draft::new());
    let mut assembler = Assembler::new(header.clone());
    let mut diagnoser = Diagnoser::new(header, Settings::default());
    while game.outcome().is_none() {
        game.step(&mut draft);
        diagnoser.push(&assembler.apply(draft.to_update()).unwrap());
    }
    diagnoser.finish()
}

/// The least CPU time that this thread takes over some work, in several rounds.
pub fn least_time<T>(rounds: usize, work: impl FnMut() -> T) -> Duration {
    least_by(|| ThreadTime::now().as_duration(), rounds, work)
}

/// The same over all threads.
pub fn least_process_time<T>(rounds: usize, work: impl FnMut() -> T) -> Duration {
    least_by(|| ProcessTime::now().as_duration(), rounds, work)
}

fn least_by<T>(clock: impl Fn() -> Duration, rounds: usize, mut work: impl FnMut() -> T) -> Duration {
    let timed = |_| {
        let started = clock();
        black_box(work());
        clock() - started
    };
    (0..rounds).map(timed).min().unwrap()
}

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The arguments after `--`, without the flags that `cargo bench` adds.
pub fn arguments() -> Vec<String> {
    env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect()
}

/// Runs this benchmark again with these [`arguments`], so that its memory is measured alone, and
/// returns the numbers that it prints.
pub fn in_child(arguments: &[&str]) -> Vec<f64> {
    let output =
        Command::new(env::current_exe().unwrap()).args(arguments).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{arguments:?} failed");
    String::from_utf8(output.stdout).unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The most memory that this process has had resident. Linux only.
pub fn peak_megabytes() -> f64 {
    peak_megabytes_in(&fs::read_to_string("/proc/self/status").unwrap())
}

/// The same of any process, from the text of its `status`.
pub fn peak_megabytes_in(status: &str) -> f64 {
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    kibibytes.unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// Keeps count of missed targets, so that a benchmark prints every figure before it fails.
#[derive(Default)]
pub struct Targets {
    missed: usize,
}

impl Targets {
    pub fn check(&mut self, is_met: bool, target: impl fmt::Display) {
        if !is_met {
            eprintln!("missed: {target}");
            self.missed += 1;
        }
    }

    pub fn verdict(self) -> ExitCode {
        ExitCode::from(u8::from(self.missed > 0))
    }
}
