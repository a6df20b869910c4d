//! The viewer on a thousand bots, and on an hour that it has opened before. Neither has video.
//!
//! Name a folder after `--` to get a picture of each window.

#[path = "../scaling/jobs.rs"]
#[expect(dead_code, reason = "only the import is wanted")]
mod jobs;
#[path = "../viewer/window.rs"]
mod window;

use std::{path::Path, process::ExitCode, time::Instant};

use botscope_benchmarks::{Targets, arguments, lines::Crowd, millis, record_match};
use botscope_viewer::Viewer;
use window::{Bench, millis_at, shows_the_cursor};

const BOTS: usize = 1000;
const SECONDS: usize = 60;

/// The milliseconds from opening until every lane and incident is known. Starting the GPU comes before that.
fn open(recording: &Path) -> (Bench, f64) {
    let mut bench = Bench::open(recording);
    let started = Instant::now();
    bench.wait_until(shows_the_cursor);
    let document = bench.document();
    document.zoom.show(0.0..document.length(), document.length());
    bench.wait_until(Viewer::is_settled);
    (bench, millis(started.elapsed()))
}

/// The worse of two zooms: with no bot selected, and then with one, and the lanes sorted and filtered.
fn ui_work(name: &str, crowd: Crowd) -> [f64; 2] {
    let scratch = tempfile::tempdir().unwrap();
    let (file, folder) = (scratch.path().join("trace.jsonl"), scratch.path().join("recording"));
    crowd.write(&file, BOTS, SECONDS);
    jobs::import(&file, &folder);
    let (mut bench, _) = open(&folder);
    [false, true].map(|is_narrowed| {
        let recording = bench.document().recording.as_mut().unwrap();
        if is_narrowed {
            recording.select(Some(0.into()));
            (recording.lane_order.filter, recording.lane_order.is_by_time_lost) = ("north".into(), true);
        }
        let times = [SECONDS as f64, 5.0].map(|width| millis_at(0.95, bench.frames_at_zoom(30.0, width)));
        if let Some(pictures) = arguments().first() {
            bench.window.step();
            bench.window.render().unwrap().save(format!("{pictures}/{name} {is_narrowed}.png")).unwrap();
        }
        times[0].max(times[1])
    })
}

fn main() -> ExitCode {
    let mut targets = Targets::default();
    println!("| | Measured | Target |\n|---|---|---|");
    let mut row = |name: String, figure: f64, limit: Option<f64>| {
        println!("| {name} | {figure:.1} | {} |", limit.map_or(String::new(), |limit| limit.to_string()));
        targets.check(limit.is_none_or(|limit| figure < limit), name);
    };
    for (name, crowd) in [("walking", Crowd::Healthy), ("in queues", Crowd::Queues(25))] {
        let [whole, narrowed] = ui_work(name, crowd);
        row(format!("UI work with {BOTS} bots {name}, p95, ms"), whole, Some(8.0));
        row("The same with one selected, and lanes sorted and filtered".into(), narrowed, Some(8.0));
    }
    let hour = tempfile::tempdir().unwrap();
    record_match(hour.path(), 3600.0);
    row("Every lane and incident of an hour known, ms".into(), open(hour.path()).1, None);
    row("The same on opening it again".into(), open(hour.path()).1, Some(500.0));
    targets.verdict()
}
