//! Films a Godot game that paints its frame's number, and compares each picture with its place in the trace.

use std::{env, path::Path};

use botscope_benchmarks::{Targets, arguments};
use botscope_video::{Picture, Video};

use crate::desktop::Desktop;

const USUAL_SECONDS: f64 = 600.0;
const TICK_HZ: f64 = 60.0;
const BARS: usize = 16;
/// The start and the end are each this long.
const STRETCH_SECONDS: f64 = 10.0;

pub fn measure(botscope: &Path, targets: &mut Targets) {
    let seconds = arguments().get(1).map_or(USUAL_SECONDS, |it| it.parse().unwrap());
    let godot = env::var("GODOT").unwrap_or("godot".to_owned());
    let project = concat!(env!("CARGO_MANIFEST_DIR"), "/../recorder/engines/godot");
    let desktop = Desktop::start("640x360");
    let mut run = desktop.command(botscope, "run --capture --out filmed --");
    run.args([&godot, "--path", project, "--resolution", "320x180", "--max-fps", "60"]);
    assert!(run.args(["tests/frame_numbers.tscn", "--", &seconds.to_string()]).status().unwrap().success());

    let mut video = Video::of_recording(&desktop.folder.path().join("filmed")).unwrap().unwrap();
    println!(
        "| Stretch | Pictures | Frames out, median | Worst | Within two frames |\n|---|---|---|---|---|"
    );
    // Godot shows its splash screen until it has drawn for the first time.
    let play = 0.25..seconds;
    let (start, end) = (play.start..STRETCH_SECONDS, seconds - STRETCH_SECONDS..seconds);
    for (name, stretch) in [("The start", start), ("The end", end), ("All", play)] {
        let (times, _) = video.picture_times(stretch).unwrap();
        let error = |&time: &f64| {
            painted(&video.picture_at(time).unwrap().1).abs_diff((time * TICK_HZ).round() as u32)
        };
        let mut errors = Vec::from_iter(times.iter().map(error));
        errors.sort_unstable();
        let (count, worst) = (errors.len(), errors[errors.len() - 1]);
        let within = 100.0 * errors.partition_point(|error| *error <= 2) as f64 / count as f64;
        println!("| {name} | {count} | {} | {worst} | {within:.1}% |", errors[count / 2]);
        targets.check(name == "All" || worst <= 2, format!("{name}: within two frames"));
    }
}

/// The lowest bit is on the left.
fn painted(picture: &Picture) -> u32 {
    let (width, height) = (picture.size().width as usize, picture.size().height as usize);
    let is_set =
        |bar: usize| picture.rgba()[(height / 2 * width + (2 * bar + 1) * width / (2 * BARS)) * 4] > 127;
    (0..BARS).filter(|&bar| is_set(bar)).map(|bar| 1 << bar).sum()
}
