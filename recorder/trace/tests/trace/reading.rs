//! Seeking, slicing and following.

use std::{fs::OpenOptions, io::Write};

use botscope_trace::*;
use tempfile::TempDir;

use crate::sample;

#[test]
fn any_frame_is_found_by_number_and_by_time() {
    let folder = TempDir::new().unwrap();
    let reader = sample::open_bytes(&folder, &sample::trace_bytes(400)).unwrap();
    let expected = sample::expected(400);
    for number in (0..400).map(|n| n * 37 % 400) {
        assert_eq!(reader.frame(number).unwrap().unwrap(), expected[number as usize]);
        assert_eq!(reader.frame_at(number as f64 / 20.0).unwrap().unwrap().number.0, number);
    }
    assert_eq!(reader.frame(9999).unwrap().unwrap().number.0, 399);
    assert_eq!(reader.frame_at(-1.0).unwrap(), None);
}

#[test]
fn a_saved_range_starts_with_the_full_state() {
    let (folder, slice) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let reader = sample::open_bytes(&folder, &sample::trace_bytes(100)).unwrap();
    reader.save_range(FrameNumber(33)..FrameNumber(71), &slice).unwrap();
    let saved = Reader::open(&slice).unwrap();
    assert_eq!(sample::read_all(&saved), sample::expected(100)[33..71]);
    assert!(saved.is_complete() && saved.gaps().is_empty());
    assert_ne!(saved.header().id, reader.header().id);
}

#[test]
fn a_growing_recording_is_followed_to_its_end() {
    let (folder, bytes) = (TempDir::new().unwrap(), sample::trace_bytes(200));
    let start = sample::blocks(&bytes)[0].end() as usize;
    let reader = sample::open_bytes(&folder, &bytes[..start]).unwrap();
    let mut file = OpenOptions::new().append(true).open(folder.path().join(TRACE_FILE)).unwrap();
    let (mut frames, mut read) = (reader.frames(..), Vec::new());
    for piece in bytes[start..].chunks(97) {
        assert!(!reader.is_complete());
        file.write_all(piece).unwrap();
        reader.refresh().unwrap();
        read.extend(frames.by_ref().map(Result::unwrap));
    }
    assert_eq!(read, sample::expected(200));
    assert!(reader.is_complete() && reader.gaps().is_empty() && !reader.refresh().unwrap());
}

#[test]
fn the_summary_counts_bots_that_join() {
    let folder = TempDir::new().unwrap();
    let summary = Summary::of(&sample::open_bytes(&folder, &sample::trace_bytes(101)).unwrap()).unwrap();
    let names: Vec<_> = summary.bots.iter().map(|bot| &*bot.name).collect();
    assert_eq!((names, summary.frames, summary.seconds), (vec!["bot--2", "red-1"], 101, 5.0));
    assert_eq!((summary.score["red"], summary.complete), (4.0, true));
}

#[test]
fn a_folder_with_no_trace_is_named() {
    let folder = TempDir::new().unwrap();
    assert!(
        Reader::open(&folder).unwrap_err().to_string().ends_with("is not a recording: it has no trace.bst")
    );
    assert!(matches!(sample::open_bytes(&folder, &[b'x'; 500]), Err(Error::NoHeader(_))));
}
