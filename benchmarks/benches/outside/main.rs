//! Cutting ranges of a minute from a file such as OBS writes, beside an `ffmpeg` re-encode of them.

#[path = "../cut/cutters.rs"]
mod cutters;

use std::{
    path::Path,
    process::{Command, ExitCode},
};

use botscope_benchmarks::Targets;
use botscope_clip::Exported;
use botscope_edit::Span;

/// Both start halfway between two keyframes, which is the mean case.
const STARTS: [f64; 2] = [5.0, 71.0];
const RANGE_SECONDS: f64 = 60.0;

fn ffmpeg(arguments: &str, folder: &Path) {
    let status = Command::new("ffmpeg").args(arguments.split_whitespace()).current_dir(folder).status();
    assert!(status.expect("this benchmark needs ffmpeg").success());
}

/// 140 s of 720p with sound, in OBS's usual settings. One stretch of 10 s is repeated, to save time.
fn make(folder: &Path) {
    ffmpeg(
        "-v error -f lavfi -i testsrc2=s=1280x720:r=30:d=10,noise=alls=8:allf=t -pix_fmt yuv420p -colorspace bt709 \
         -c:v libx264 -preset veryfast -b:v 6M -g 60 -sc_threshold 0 -bf 2 part.mp4",
        folder,
    );
    ffmpeg(
        "-v error -stream_loop 13 -i part.mp4 -f lavfi -i anoisesrc=d=140:c=pink -ac 2 -b:a 160k -c:v copy obs.mkv",
        folder,
    );
}

fn main() -> ExitCode {
    let scratch = tempfile::tempdir().unwrap();
    make(scratch.path());
    let [source, out] = ["obs.mkv", "out.mp4"].map(|name| scratch.path().join(name));
    let ranges = STARTS.map(|from| Span::new(from, from + RANGE_SECONDS));
    let peer = cutters::ffmpeg(&source, &ranges, true, &out);
    let (seconds, Exported { copied, encoded, .. }) = cutters::botscope(&source, &ranges, &out);

    println!("| Cut | CPU, s | Pictures encoded | Share of ffmpeg's |\n|---|---|---|---|");
    println!("| `ffmpeg -preset veryfast` | {peer:.2} | {} | |", copied + encoded);
    println!("| Botscope | {seconds:.2} | {encoded} | 1/{:.0} |", peer / seconds);
    let mut targets = Targets::default();
    targets.check(seconds <= peer / 10.0, "a tenth of ffmpeg's CPU");
    targets.verdict()
}
