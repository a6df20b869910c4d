//! Lining another recorder's video up with a recording.

use std::fs;
use std::path::Path;

use botscope_video::{Alignment, Pair, Result, Video, attach, realign, remux};

use crate::kinds::Kind;
use crate::marked::{self, SIZE, number};

fn attach_at(recording: &Path, file: &Path, pairs: &[&str]) -> Result<Alignment> {
    let pairs: Vec<Pair> = pairs.iter().map(|pair| pair.parse()).collect::<Result<_>>()?;
    let time_of = |frame| (frame < 10_000).then(|| frame as f64 / 60.0);
    attach(recording, file, &pairs, time_of)
}

fn picture_of(recording: &Path, frame: u64) -> u64 {
    let mut video = Video::of_recording(recording).unwrap().unwrap();
    number(&video.picture_at(frame as f64 / 60.0).unwrap().1)
}

#[test]
fn one_pair_lines_a_video_up_and_a_second_corrects_drift() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path();
    let file = Kind::named("variable-rate.mp4").write(recording);

    // Two pictures in seven are missing, so the file's picture 10 is the one marked 14.
    attach_at(recording, &file, &["10=600"]).unwrap();
    assert_eq!([599, 600, 602].map(|f| picture_of(recording, f)), [11, 14, 15]);

    let alignment = attach_at(recording, &file, &["0.01s=100", "3.5s=331"]).unwrap();
    assert!((alignment.scale - 1.1).abs() < 1e-6);
    assert_eq!([100, 330, 331].map(|f| picture_of(recording, f)), [0, 102, 105]);

    realign(recording, Alignment::at(-1.0)).unwrap();
    assert_eq!(picture_of(recording, 0), 30);
}

#[test]
fn pairs_that_make_no_sense_attach_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = Kind::named("b-frames.mp4").write(folder.path());
    for (pairs, cause) in [
        (&["120=5"][..], "has no picture 120: it has 120"),
        (&["9s=5"], "no picture at 9 s"),
        (&["5=10000"], "no frame 10000"),
        (&["5=100", "50=10"], "pairs disagree"),
        (&["5=100", "5=100"], "pairs disagree"),
        (&["five"], "not PICTURE=FRAME"),
        (&[], "give one"),
    ] {
        let message = attach_at(folder.path(), &file, pairs).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(Video::of_recording(folder.path()).unwrap().is_none());
    }
}

#[test]
fn the_remux_of_an_attached_video_is_upright_with_its_sound() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.mp4");
    let file = Kind::named("rotated.mov").write(folder.path());
    attach_at(folder.path(), &file, &["0=120"]).unwrap();
    let alignment = remux(folder.path(), &out, &mut |_| true).unwrap();
    assert_eq!(alignment, Some(Alignment::at(2.0)));
    assert_eq!(marked::numbers(&out, SIZE), Vec::from_iter(0..120));
    let beeps = marked::beeps(&out);
    assert!(beeps.len() == 4 && (beeps[3] - 3.5).abs() < 0.005, "{beeps:?}");
}

#[test]
fn version_1_is_read_and_a_newer_one_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = Kind::named("b-frames.mp4").write(folder.path());
    attach_at(folder.path(), &file, &["0=0"]).unwrap();
    let stored = folder.path().join("video/attached.json");

    fs::write(&stored, r#"{"botscope":1,"alignment":{"start":2.0,"scale":1.0}}"#).unwrap();
    assert_eq!(picture_of(folder.path(), 180), 30);

    fs::write(&stored, r#"{"botscope":2}"#).unwrap();
    let message = Video::of_recording(folder.path()).err().unwrap().to_string();
    assert!(message.contains("video format 2"), "{message}");
}
