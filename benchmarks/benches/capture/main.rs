//! `botscope capture` beside `ffmpeg`, and how well `botscope run --capture` lines a game up with its trace.
//!
//! It runs the `botscope` of the same profile, so build that first. `cost` or `sync` picks one part.

mod cost;
mod desktop;
mod sync;

use std::{env, process::ExitCode};

use botscope_benchmarks::{Targets, arguments};

fn main() -> ExitCode {
    let botscope = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("botscope");
    assert!(botscope.exists(), "{} is not built", botscope.display());
    let is_wanted = |part: &str| arguments().first().is_none_or(|wanted| wanted == part);
    let mut targets = Targets::default();
    if is_wanted("cost") {
        cost::measure(&botscope, &mut targets);
    }
    if is_wanted("sync") {
        sync::measure(&botscope, &mut targets);
    }
    targets.verdict()
}
