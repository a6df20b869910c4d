//! A real hour whose first ten minutes have 720p video.

use std::{
    fs,
    path::{Path, PathBuf},
};

use botscope_benchmarks::{arguments, record_match};
use botscope_clip::{Filming, Load};
use botscope_trace::Reader;
use botscope_video::CaptureSettings;

pub const VIDEO_SECONDS: f64 = 600.0;

/// The recording that the command line names, or else one that is kept from run to run, because
/// drawing it takes long without a GPU.
pub fn hour() -> PathBuf {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("filmed-hour");
    let folder = arguments().first().map_or(kept, PathBuf::from);
    if !folder.exists() {
        eprintln!("recording {}", folder.display());
        let stage = tempfile::tempdir_in(folder.with_file_name(".")).unwrap();
        record_match(stage.path(), 3600.0);
        film(stage.path());
        fs::rename(stage.keep(), &folder).unwrap();
    }
    folder
}

fn film(folder: &Path) {
    let reader = Reader::open(folder).unwrap();
    let mut filming =
        Filming::start(folder, reader.header().clone(), CaptureSettings::default(), Load::Wait).unwrap();
    for frame in reader.frames(..).map(Result::unwrap).take_while(|frame| frame.time < VIDEO_SECONDS) {
        filming.push(frame).unwrap();
    }
    filming.finish().unwrap();
}
