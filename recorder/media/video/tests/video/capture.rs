//! Capturing a recording's video.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use botscope_video::{Capture, CaptureSettings, Pace, Size, Video, video_files};

use crate::marked::{self, COLOURS, SIZE, colour_at, number};

fn open(recording: &Path) -> Video {
    Video::of_recording(recording).unwrap().unwrap()
}

fn start(recording: &Path, size: Size) -> Capture {
    let settings = CaptureSettings { size, ..CaptureSettings::default() };
    Capture::create(recording, 60.0, settings).unwrap()
}

#[test]
fn every_picture_keeps_its_frame_when_others_are_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let survives = |frame: &u64| frame % 2 == 1 && frame * frame % 11 > 2 && frame / 50 != 24;
    let frames: Vec<u64> = (1001..1600).filter(survives).collect();
    marked::capture(folder.path(), frames.iter().copied());
    let files = video_files(folder.path()).unwrap();
    assert_eq!((files.len(), files[0].name.as_str()), (4, "000000001003.mp4"));

    let forwards = Vec::from_iter(1003..1600);
    let backwards = forwards.iter().rev().copied().collect();
    let jumping = (0..60).map(|step| 1003 + step * 251 % 597).collect();
    for order in [forwards, backwards, jumping] {
        let mut video = open(folder.path());
        for frame in order {
            let on_show = *frames.iter().rfind(|&&kept| kept <= frame).unwrap();
            let (start, picture) = video.picture_at(frame as f64 / 60.0).unwrap();
            assert_eq!((number(&picture), (start * 60.0).round() as u64), (on_show, on_show));
        }
    }
    let by_ffmpeg = files.iter().flat_map(|file| marked::numbers(&file.path, SIZE));
    assert_eq!(Vec::from_iter(by_ffmpeg), frames);
}

#[test]
fn colours_survive_at_an_odd_size() {
    let folder = tempfile::tempdir().unwrap();
    let size = Size::new(161, 91);
    let mut capture = start(folder.path(), size);
    capture.push(0, &marked::picture(0, size)).unwrap();
    capture.finish().unwrap();

    let ours = open(folder.path()).picture_at(0.0).unwrap().1;
    let file = &video_files(folder.path()).unwrap()[0].path;
    for picture in [ours, marked::pictures(file, size.even()).remove(0)] {
        for (index, expected) in COLOURS.iter().enumerate() {
            let found = colour_at(&picture, (index as f64 + 0.5) / 4.0, 0.75);
            let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 4);
            assert!(close, "{expected:?} became {found:?}");
        }
    }
}

#[test]
fn the_pace_holds_rates_that_do_not_divide_the_tick_rate() {
    for (rate, expected) in [(30.0, 300), (24.0, 240), (29.97, 300), (120.0, 600)] {
        let mut pace = Pace::new(rate, 60.0);
        assert_eq!((0..600).filter(|&frame| pace.is_due(frame)).count(), expected);
    }
}

#[test]
fn a_segment_cut_off_anywhere_shows_what_it_has() {
    let folder = tempfile::tempdir().unwrap();
    marked::capture(folder.path(), (0..240).step_by(2));
    let last = video_files(folder.path()).unwrap().remove(1).path;
    let bytes = fs::read(&last).unwrap();
    let mut newest = 178;
    for length in (0..bytes.len()).step_by(37).chain([bytes.len()]) {
        fs::write(&last, &bytes[..length]).unwrap();
        let mut video = open(folder.path());
        let (start, picture) = video.picture_at(f64::MAX).unwrap();
        assert_eq!(number(&picture), (start * 60.0).round() as u64);
        assert!(number(&picture) >= newest, "{length} bytes hold less than fewer did");
        newest = number(&picture);
    }
    assert_eq!(newest, 238);
}

/// The test runs itself as the game: with this variable set, it captures into that folder.
const VICTIM: &str = "BOTSCOPE_TEST_CAPTURE_INTO";

#[test]
fn a_killed_game_loses_at_most_half_a_second() {
    if let Some(recording) = env::var_os(VICTIM) {
        let mut capture = start(recording.as_ref(), SIZE);
        for frame in (0..=500).step_by(2) {
            capture.push(frame, &marked::picture(frame, SIZE)).unwrap();
        }
        println!("\ncaptured");
        // Waits to be killed, or for the test to end without doing so.
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut game = Command::new(env::current_exe().unwrap())
        .args(["a_killed_game_loses", "--nocapture"])
        .env(VICTIM, folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "captured"));
    game.kill().unwrap();
    game.wait().unwrap();

    let saved = marked::numbers(&video_files(folder.path()).unwrap()[0].path, SIZE);
    let last = *saved.last().unwrap();
    assert!(500 - last <= 12, "the last picture is of frame {last}");
    assert_eq!(saved, Vec::from_iter((0..=last).step_by(2)));
}
