//! The same ranges cut by Botscope and by `ffmpeg`. Each figure is CPU time on all threads, from opening the
//! source to the finished file.

use std::{path::Path, process::Command};

use botscope_clip::{Anywhere, Clip, Exported};
use botscope_edit::{EditList, Part, Span};
use cpu_time::ProcessTime;

const ROUNDS: usize = 5;

/// The least CPU seconds, and what was written.
pub fn botscope(source: &Path, ranges: &[Span], out: &Path) -> (f64, Exported) {
    let parts = ranges.iter().copied().map(Part::keeping).collect();
    let list = EditList { source: Some(source.display().to_string()), parts, ..EditList::default() };
    let rounds = (0..ROUNDS).map(|_| {
        let started = ProcessTime::now();
        let mut clip = Clip::plan(&list, &Anywhere(botscope_store::offline)).unwrap();
        let exported = clip.export(out, true, &mut |_| true).unwrap();
        (started.elapsed().as_secs_f64(), exported)
    });
    rounds.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// It seeks to each range, so that it too decodes no more than it needs.
pub fn ffmpeg(video: &Path, ranges: &[Span], has_sound: bool, out: &Path) -> f64 {
    let mut command = Command::new("ffmpeg");
    command.args(["-y", "-benchmark", "-nostats"]);
    for Span { from, to } in ranges {
        command.args(["-ss", &from.unwrap().to_string(), "-to", &to.unwrap().to_string(), "-i"]).arg(video);
    }
    let join = format!("concat=n={}:a={}", ranges.len(), u8::from(has_sound));
    command.args(["-filter_complex", &join, "-c:v", "libx264", "-preset", "veryfast"]).arg(out);
    let output = command.output().expect("this benchmark needs ffmpeg");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{said}");
    let times = said
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("utime=").or(word.strip_prefix("stime=")));
    times.map(|time| time.trim_end_matches('s').parse::<f64>().unwrap()).sum()
}
