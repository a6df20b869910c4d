//! Cutting five ranges, a minute in all, from our 720p video, beside an `ffmpeg` re-encode of them.
//!
//! Each figure is CPU time on all threads, from opening the source to the finished file.

#[path = "../viewer/filmed.rs"]
mod filmed;

use std::{
    fs,
    path::Path,
    process::{Command, ExitCode},
};

use botscope_benchmarks::Targets;
use botscope_clip::{Anywhere, Clip};
use botscope_edit::{EditList, Part, Span};
use botscope_trace::{FrameNumber, Reader};
use botscope_video::{VIDEO_FOLDER, remux, video_files};
use cpu_time::ProcessTime;

const ROUNDS: usize = 5;
const RANGE_SECONDS: f64 = 12.0;
/// None is on a keyframe, so each range has pictures to encode, as a user's ranges have.
const STARTS: [f64; 5] = [3.05, 26.15, 51.25, 77.35, 102.45];
const SHORT_MINUTES: usize = 2;

/// The least CPU seconds, and how many pictures were encoded.
fn cut(source: &Path, starts: [f64; 5], out: &Path) -> (f64, usize) {
    let parts = starts.map(|from| Part::keeping(Span::new(from, from + RANGE_SECONDS))).to_vec();
    let list = EditList { source: Some(source.display().to_string()), parts, ..EditList::default() };
    let rounds = (0..ROUNDS).map(|_| {
        let started = ProcessTime::now();
        let exported = Clip::plan(&list, &Anywhere(botscope_store::offline))
            .unwrap()
            .export(out, true, &mut |_| true)
            .unwrap();
        assert_eq!(exported.copied + exported.encoded, 1800);
        (started.elapsed().as_secs_f64(), exported.encoded)
    });
    rounds.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// It seeks to each range, so that it too decodes no more than it needs.
fn ffmpeg(video: &Path, out: &Path) -> f64 {
    let mut command = Command::new("ffmpeg");
    command.args(["-y", "-benchmark", "-nostats"]);
    for from in STARTS {
        command.args(["-ss", &from.to_string(), "-t", &RANGE_SECONDS.to_string(), "-i"]).arg(video);
    }
    command.args(["-filter_complex", "concat=n=5", "-c:v", "libx264", "-preset", "veryfast"]).arg(out);
    let output = command.output().expect("this benchmark needs ffmpeg");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    let times = said
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("utime=").or(word.strip_prefix("stime=")));
    times.map(|time| time.trim_end_matches('s').parse::<f64>().unwrap()).sum()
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
    let peer = ffmpeg(&joined, &out);

    let mut targets = Targets::default();
    println!("| Cut | CPU, s | Pictures encoded | Share of ffmpeg's |\n|---|---|---|---|");
    println!("| `ffmpeg -preset veryfast` | {peer:.2} | 1800 | |");
    let mut row = |name: &str, source: &Path, starts| {
        let (seconds, encoded) = cut(source, starts, &out);
        println!("| {name} | {seconds:.3} | {encoded} | 1/{:.0} |", peer / seconds);
        targets.check(seconds <= peer / 20.0, format!("{name}: a twentieth of ffmpeg's CPU"));
        seconds
    };
    let of_short = row("From two minutes", &short, STARTS);
    let of_hour = row("The same ranges, from an hour with ten minutes of video", &hour, STARTS);
    row("From the end of that video", &hour, STARTS.map(|from| from + filmed::VIDEO_SECONDS - 120.0));
    targets.check(of_hour <= of_short * 1.15, "no more time from a longer source, give or take 15%");
    targets.verdict()
}
