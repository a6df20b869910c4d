//! Reading what other recorders make.

use std::fs;

use botscope_video::{Sound, Video};

use crate::kinds::{KINDS, Kind, PICTURES};
use crate::marked::{number, run};

#[test]
fn every_kind_gives_the_right_picture_forwards_backwards_and_at_random() {
    let folder = tempfile::tempdir().unwrap();
    for kind in &KINDS {
        println!("{}", kind.name);
        let file = kind.write(folder.path());
        let whole = if kind.is_torn() { 90 } else { PICTURES };
        let orders: [Vec<u64>; 3] = [
            (0..whole).collect(),
            (0..whole).rev().collect(),
            (0..8).map(|step| (kind.key + whole - 1 + step * 49) % whole).collect(),
        ];
        for order in orders {
            let mut video = Video::of_file(&file).unwrap();
            assert_eq!(video.size(), kind.size);
            for wanted in order {
                let on_show = (0..=wanted).rfind(|&picture| kind.has(picture)).unwrap();
                let (start, picture) = video.picture_at(kind.time_of(wanted)).unwrap();
                assert_eq!(number(&picture), on_show);
                assert!((start - kind.time_of(on_show)).abs() < 0.001);
            }
        }
    }
}

#[test]
fn a_torn_file_ends_with_its_last_whole_picture() {
    let folder = tempfile::tempdir().unwrap();
    for kind in KINDS.iter().filter(|kind| kind.is_torn()) {
        let mut video = Video::of_file(&kind.write(folder.path())).unwrap();
        let end = video.span().end;
        assert!((3.0..3.95).contains(&end), "{} ends at {end}", kind.name);
        let last = number(&video.picture_at(end).unwrap().1);
        assert!((kind.time_of(last + 1) - end).abs() < 0.002);
    }
}

#[test]
fn what_cannot_be_read_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let whole = fs::read(Kind::named("b-frames.mp4").write(folder.path())).unwrap();
    fs::write(path("unfinished.mp4"), &whole[..whole.len() / 2]).unwrap();
    fs::write(path("empty.mp4"), "").unwrap();
    fs::write(path("notes.mp4"), "These are not pictures.").unwrap();
    fs::write(path("list.mp4"), "ffconcat version 1.0\nfile b-frames.mp4\n").unwrap();
    run("ffmpeg", "-f lavfi -i sine=d=0.1 {}", &[&path("tone.wav")]);
    for (name, cause) in [
        ("unfinished.mp4", "has no index"),
        ("empty.mp4", "is empty"),
        ("notes.mp4", "not a video"),
        ("list.mp4", "not a video"),
        ("tone.wav", "no video track"),
        ("absent.mp4", "No such file"),
    ] {
        let message = Video::of_file(&path(name)).err().unwrap().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    run("ffmpeg", "-f lavfi -i color=d=0.1:s=16x16 {}", &[&path("mute.mp4")]);
    let message = Sound::of_file(&path("mute.mp4")).unwrap_err().to_string();
    assert!(message.contains("has no sound"), "{message}");
}
