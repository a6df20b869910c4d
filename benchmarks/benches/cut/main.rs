//! Cutting five ranges, a minute in all, from our 720p video, beside an `ffmpeg` re-encode of them.

mod cutters;
#[path = "../viewer/filmed.rs"]
mod filmed;

use std::{fs, path::Path, process::ExitCode};

use botscope_benchmarks::Targets;
use botscope_clip::Exported;
use botscope_edit::Span;
use botscope_trace::{FrameNumber, Reader};
use botscope_video::{VIDEO_FOLDER, remux, video_files};

const RANGE_SECONDS: f64 = 12.0;
/// None is on a keyframe, so each range has pictures to encode, as a user's ranges have.
const STARTS: [f64; 5] = [3.05, 26.15, 51.25, 77.35, 102.45];
const SHORT_MINUTES: usize = 2;

fn ranges(later: f64) -> [Span; 5] {
    STARTS.map(|from| Span::new(later + from, later + from + RANGE_SECONDS))
}

/// The first minutes of a recording, as a recording of their own.
fn shorten(recording: &Path, to: &Path) {
    let reader = Reader::open(recording).unwrap();
    let frames = SHORT_MINUTES as f64 * 60.0 * reader.header().tick_hz;
    reader.save_range(..FrameNumber(frames as u64), to).unwrap();
    fs::create_dir(to.join(VIDEO_FOLDER)).unwrap();
    for segment in &video_files(recording).unwrap()[..SHORT_MINUTES] {
        fs::copy(&segment.path, to.join(VIDEO_FOLDER).join(&segment.name)).unwrap();
    }
}

fn main() -> ExitCode {
    let (hour, scratch) = (filmed::hour(), tempfile::tempdir().unwrap());
    let [short, joined, out] = ["short", "joined.mp4", "out.mp4"].map(|name| scratch.path().join(name));
    shorten(&hour, &short);
    remux(&short, &joined, &mut |_| true).unwrap();
    let peer = cutters::ffmpeg(&joined, &ranges(0.0), false, &out);

    let mut targets = Targets::default();
    println!("| Cut | CPU, s | Pictures encoded | Share of ffmpeg's |\n|---|---|---|---|");
    println!("| `ffmpeg -preset veryfast` | {peer:.2} | 1800 | |");
    let mut row = |name: &str, source: &Path, later| {
        let (seconds, Exported { copied, encoded, .. }) = cutters::botscope(source, &ranges(later), &out);
        assert_eq!(copied + encoded, 1800);
        println!("| {name} | {seconds:.3} | {encoded} | 1/{:.0} |", peer / seconds);
        targets.check(seconds <= peer / 20.0, format!("{name}: a twentieth of ffmpeg's CPU"));
        seconds
    };
    let of_short = row("From two minutes", &short, 0.0);
    let of_hour = row("The same ranges, from an hour with ten minutes of video", &hour, 0.0);
    row("From the end of that video", &hour, filmed::VIDEO_SECONDS - 120.0);
    targets.check(of_hour <= of_short * 1.15, "no more time from a longer source, give or take 15%");
    targets.verdict()
}
