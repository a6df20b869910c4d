//! Cutting our own video by copying it.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use botscope_video::{Alignment, RemoteFile, Shot, Video, Writer, WriterSettings, Written, remux};

use crate::marked::{self, SIZE, number};

/// Joins ranges of picture numbers. Picture `n` shows frame `2n`, and every tenth is a key.
fn join(recording: &Path, out: &Path, ranges: &[(u64, u64)]) -> Written {
    let mut video = Video::of_recording(recording).unwrap().unwrap();
    let settings = WriterSettings { size: SIZE, rate: 30.0, cues: Vec::new() };
    let mut writer = Writer::create(out, settings).unwrap();
    let mut expected = Vec::new();
    for &(from, to) in ranges {
        let shot = |picture: u64| {
            let at = expected.len() as f64 / 30.0;
            expected.push(picture * 2);
            Shot { source: picture as f64 / 30.0, at }
        };
        let shots: Vec<_> = (from..to).map(shot).collect();
        writer.append(&mut video, &shots, &mut |_| true).unwrap();
    }
    let written = writer.finish(expected.len() as f64 / 30.0).unwrap();
    assert_eq!(marked::numbers(out, SIZE), expected);
    written
}

#[test]
fn cuts_on_before_and_after_a_keyframe_are_exact() {
    let folder = tempfile::tempdir().unwrap();
    marked::capture(folder.path(), (0..480).step_by(2));
    let out = folder.path().join("out.mp4");
    let mut ranges = Vec::new();
    for from in [9, 10, 11, 79, 89] {
        ranges.extend([1, 2, 10, 11, 12, 21, 35].map(|length| (from, from + length)));
    }
    join(folder.path(), &out, &ranges);

    let flags = marked::probe(&out, "v", "packet=flags");
    let is_key = |flags: &String| flags.starts_with('K');
    assert!(!flags.windows(2).any(|pair| pair.iter().all(is_key)));
    for (index, time) in marked::times(&out).iter().enumerate() {
        assert!((time - index as f64 / 30.0).abs() < 1e-5);
    }
}

#[test]
fn only_the_pictures_before_the_first_keyframe_are_encoded() {
    let folder = tempfile::tempdir().unwrap();
    marked::capture(folder.path(), (0..480).step_by(2));
    let out = folder.path().join("out.mp4");
    let written = join(folder.path(), &out, &[(23, 130), (150, 200)]);
    assert_eq!(written, Written { copied: 150, encoded: 7 });
}

/// A server that goes away once it has sent this much of the file.
struct Served(Vec<u8>, u64);

impl RemoteFile for Served {
    fn name(&self) -> &str {
        "the server's video"
    }

    fn length(&self) -> u64 {
        self.0.len() as u64
    }

    fn fetch(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        match range.end <= self.1 {
            true => Ok(self.0[range.start as usize..range.end as usize].to_vec()),
            false => Err(io::Error::other("it has gone")),
        }
    }
}

#[test]
fn a_remux_has_its_index_first_and_keeps_the_clock_on_a_server() {
    let folder = tempfile::tempdir().unwrap();
    let frames = Vec::from_iter((601..1100).filter(|frame| frame % 2 == 1 && frame % 7 != 0));
    marked::capture(folder.path(), frames.iter().copied());
    let out = folder.path().join("out.mp4");
    let alignment = remux(folder.path(), &out, &mut |_| true).unwrap();
    assert_eq!(alignment, Some(Alignment::at(601.0 / 60.0)));
    assert_eq!(marked::numbers(&out, SIZE), frames);

    let bytes = fs::read(&out).unwrap();
    let find = |kind: &[u8]| bytes.windows(4).position(|window| window == kind);
    assert!(find(b"moov").unwrap() < find(b"mdat").unwrap());
    assert_eq!(find(b"elst"), None);

    let mut video = Video::of_remote(Served(bytes.clone(), u64::MAX)).unwrap();
    for frame in [1003, 601, 1097, 781] {
        assert_eq!(number(&video.picture_at(frame as f64 / 60.0).unwrap().1), frame);
    }
    let refusal = Video::of_remote(Served(bytes, 0)).err().unwrap().to_string();
    assert!(refusal.contains("it has gone"), "{refusal}");
}
