//! Every picture of a cut is the right one, and its sound stays with it.

use std::fs;

use botscope_video::{Pair, PicturePlace, attach};

use crate::desk::{self, Desk};
use crate::kinds::{BEEP_AT, KINDS, Kind};
use crate::marked::{self, SIZE};

fn frames(ranges: &[(u64, u64)]) -> Vec<u64> {
    ranges.iter().flat_map(|&(from, to)| (from..to).step_by(2)).collect()
}

#[test]
fn our_video_is_cut_exactly_around_keyframes_and_mostly_copied() {
    let desk = Desk::new();
    let parts = "[{from = 0.96, to = 2.5}, {from = 1, to = 3.5}, {from = 1.01, to = 2.01}, {from = 11.66}]";
    let exported = desk.export(&format!("source = 'match'\nparts = {parts}"), "out.mp4");
    let expected = frames(&[(58, 150), (60, 210), (62, 122), (700, 720)]);
    assert_eq!(marked::numbers(&desk.path("out.mp4"), SIZE), expected);
    assert_eq!((exported.copied, exported.encoded), (130, 31));
    assert!((exported.seconds - expected.len() as f64 / 30.0).abs() < 1e-3);
}

/// The file is a captured segment of frames 60 to 120. It is never made again.
#[test]
fn a_segment_of_version_1_is_cut_exactly() {
    let desk = Desk::new();
    desk::record(&desk.path("old"), 0);
    fs::create_dir(desk.path("old/video")).unwrap();
    fs::write(desk.path("old/video/000000000060.mp4"), include_bytes!("version-1.mp4")).unwrap();
    desk.export("source = 'old'\nparts = [{from = 1.1, to = 1.9}]", "out.mp4");
    assert_eq!(marked::numbers(&desk.path("out.mp4"), SIZE), frames(&[(66, 114)]));
}

#[test]
fn cuts_and_menus_are_left_out() {
    let desk = Desk::new();
    let edits = "source = 'match'\nplay_only = true\nparts = [{cut = [{from = 2, to = 5}, {from = 6}]}]";
    desk.export(edits, "out.mp4");
    assert_eq!(marked::numbers(&desk.path("out.mp4"), SIZE), frames(&[(60, 120), (300, 360)]));
}

#[test]
fn times_count_from_the_first_frame() {
    let desk = Desk::new();
    desk::record(&desk.path("late"), 1200);
    marked::capture(&desk.path("late"), (1200..1920).step_by(2));
    desk.export("source = 'late'\nparts = [{from = 1, to = 2}]", "out.mp4");
    assert_eq!(marked::numbers(&desk.path("out.mp4"), SIZE), frames(&[(1260, 1320)]));
}

#[test]
fn every_outside_kind_is_cut_exactly_with_its_sound_in_step() {
    let desk = Desk::new();
    for kind in &KINDS {
        println!("{}", kind.name);
        kind.write(desk.folder());
        let ranges = [kind.key - 1, kind.key, kind.key + 1].map(|from| (from, from + 26));
        let parts =
            ranges.map(|(from, to)| format!("{{from = {}, to = {}}}", kind.time_of(from), kind.time_of(to)));
        desk.export(&format!("source = '{}'\nparts = [{}]", kind.name, parts.join(", ")), "out.mp4");

        let out = desk.path("out.mp4");
        let expected =
            Vec::from_iter(ranges.iter().flat_map(|&(from, to)| from..to).filter(|&each| kind.has(each)));
        assert_eq!(marked::numbers(&out, kind.size.even()), expected);
        let shown = Vec::from_iter(marked::times(&out).into_iter().zip(expected));
        let beeps = marked::beeps(&out);
        assert_eq!(beeps.len(), 3);
        for beep in beeps {
            let (at, picture) = shown.iter().rfind(|(at, _)| *at <= beep).unwrap();
            let in_source = kind.time_of(*picture) + beep - at;
            assert!((in_source.fract() - BEEP_AT).abs() < 1.0 / 30.0, "a beep comes at {in_source}");
        }
    }
}

#[test]
fn speed_and_rate_repeat_or_skip_pictures() {
    let desk = Desk::new();
    desk.export(
        "source = 'match'\nparts = [{to = 0.1, speed = 0.5}, {from = 1, to = 1.3, speed = 3}]",
        "a.mp4",
    );
    assert_eq!(marked::numbers(&desk.path("a.mp4"), SIZE), [0, 0, 2, 2, 4, 4, 60, 66, 72]);
    desk.export("source = 'match'\noutput = {rate = 10}\nparts = [{from = 1, to = 1.4}]", "b.mp4");
    assert_eq!(marked::numbers(&desk.path("b.mp4"), SIZE), [60, 66, 72, 78]);
}

#[test]
fn attached_video_is_used_where_it_reaches_and_the_trace_elsewhere() {
    let desk = Desk::new();
    desk::record(&desk.path("other"), 0);
    let file = Kind::named("b-frames.mp4").write(desk.folder());
    let pair = Pair { picture: PicturePlace::Number(0), frame: 120 };
    attach(&desk.path("other"), &file, &[pair], |frame| Some(frame as f64 / 60.0)).unwrap();
    desk.export("source = 'other'\nparts = [{from = 1, to = 3}]", "out.mp4");
    let pictures = marked::pictures(&desk.path("out.mp4"), SIZE);
    assert_eq!(Vec::from_iter(pictures[30..].iter().map(marked::number)), Vec::from_iter(0..30));
    let [red, green, blue] = marked::colour_at(&pictures[0], 0.9, 0.9);
    assert!(green > red && green > blue, "the open ground is {red}, {green}, {blue}");
}

#[test]
fn what_cannot_be_cut_is_refused_by_name() {
    let desk = Desk::new();
    Kind::named("b-frames.mp4").write(desk.folder());
    for (source, part, cause) in [
        ("match", "from = 5, to = 13", "ends at 0:12"),
        ("match", "from = 12", "out of range"),
        ("match", "from = 5, to = 4", "reversed"),
        ("match", "cut = [{from = 20, to = 30}]", "out of range"),
        ("match", "to = 2, cut = [{to = 3}]", "nothing of"),
        ("match", "from = 1.001, to = 1.002", "no picture"),
        ("match", "camera = 'follow:red-9'", "it has red-1"),
        ("match", "incident = '4'", "from 1 to 1"),
        ("b-frames.mp4", "overlays = ['path']", "needs a recording"),
        ("b-frames.mp4", "camera = 'top'", "needs a recording"),
        ("absent.mp4", "to = 1", "No such file"),
    ] {
        let error = desk.plan(&format!("source = '{source}'\nparts = [{{{part}}}]")).err().unwrap();
        assert!(error.to_string().contains(cause), "{part}: {error}");
    }
}

#[test]
fn a_clip_of_more_than_a_day_is_refused() {
    let slow = |parts| format!("source = 'match'\nparts = [{}]", "{speed = 0.05},".repeat(parts));
    let desk = Desk::new();
    assert!(desk.plan(&slow(350)).is_ok());
    assert!(desk.refusal(&slow(375), "out.mp4").contains("25.0 hours, and the limit is 24"));
}
