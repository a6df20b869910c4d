//! The viewer on a real twelve-bot hour, in a window of 1600x900 with the scene beside the video.
//!
//! What the user waits for is wall time, and so wants a quiet machine. The window's own work is the
//! CPU time of its thread.

mod filmed;
mod window;

use std::{
    path::Path,
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use botscope_benchmarks::{Targets, arguments, in_child, millis, peak_megabytes};
use botscope_render::Overlay;
use botscope_viewer::Viewer;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use window::{Bench, millis_at, shows_the_cursor};

const SEEKS: usize = 300;
const REVERSE_PICTURES: usize = 900;
const PICTURE_TIME: Duration = Duration::from_nanos(1_000_000_000 / 30);
const ZOOM_SECONDS: [f64; 6] = [3600.0, 1200.0, 300.0, 60.0, 10.0, 0.1];
const CURSOR: f64 = 400.0;

impl Bench {
    fn random_seeks(&mut self, count: usize) -> Vec<Duration> {
        let mut dice = ChaCha8Rng::seed_from_u64(count as u64);
        (0..count).map(|_| self.seek(dice.random_range(0.0..filmed::VIDEO_SECONDS))).collect()
    }

    /// At the video's own pace, across the start of a segment.
    fn reverse_play(&mut self) -> Vec<Duration> {
        let from = 315.0;
        self.seek(from);
        let picture = |count| {
            let taken = self.seek(from - count as f64 * PICTURE_TIME.as_secs_f64());
            thread::sleep(PICTURE_TIME.saturating_sub(taken));
            taken
        };
        (1..=REVERSE_PICTURES).map(picture).collect()
    }
}

/// In the order of `main`'s table.
fn measure(recording: &Path) -> Vec<f64> {
    // It is the first opening that is measured.
    let _ = std::fs::remove_dir_all(recording.join("cache"));
    let started = Instant::now();
    let mut bench = Bench::open(recording);
    bench.wait_until(shows_the_cursor);
    bench.window.render().unwrap();
    let mut figures = vec![millis(started.elapsed())];
    let early_seeks = bench.random_seeks(SEEKS / 10);
    bench.wait_until(Viewer::is_settled);
    figures.extend([millis(started.elapsed()), millis_at(0.95, early_seeks)]);

    let recording = bench.document().recording.as_mut().unwrap();
    recording.select(recording.scanned.bots.first().map(|bot| bot.info.id));
    figures.push(millis_at(0.95, bench.random_seeks(SEEKS)));
    figures.push(millis_at(0.99, bench.reverse_play()));
    figures.extend(ZOOM_SECONDS.map(|width| millis_at(0.95, bench.frames_at_zoom(CURSOR, width))));
    bench.document().recording.as_mut().unwrap().overlays = Overlay::all().collect();
    figures.push(millis_at(0.95, bench.frames_at_zoom(CURSOR, ZOOM_SECONDS[0])));
    bench.window.render().unwrap();
    figures.push(peak_megabytes());
    figures
}

fn main() -> ExitCode {
    let hour = filmed::hour();
    if arguments().get(1).is_some_and(|word| word == "measure") {
        measure(&hour).into_iter().for_each(|figure| println!("{figure}"));
        return ExitCode::SUCCESS;
    }
    let row = |name: &str, limit: Option<f64>| (name.to_owned(), limit);
    let mut rows = vec![
        row("First frame drawn, with its picture, ms", Some(1000.0)),
        row("Every lane and incident known, ms", None),
        row("Random seek before that, p95, ms", None),
        row("Random seek, p95, ms", Some(100.0)),
        row("A picture of reverse play, p99, ms", Some(33.0)),
    ];
    rows.extend(
        ZOOM_SECONDS.map(|width| row(&format!("UI work with {width} s in view, p95, ms"), Some(4.0))),
    );
    rows.extend([row("The hour with every overlay on, p95, ms", None), row("Peak memory, MB", Some(500.0))]);

    let mut targets = Targets::default();
    println!("| | Measured | Target |\n|---|---|---|");
    for ((name, limit), figure) in rows.into_iter().zip(in_child(&[hour.to_str().unwrap(), "measure"])) {
        println!("| {name} | {figure:.1} | {} |", limit.map_or(String::new(), |limit| limit.to_string()));
        targets.check(limit.is_none_or(|limit| figure <= limit), name);
    }
    targets.verdict()
}
