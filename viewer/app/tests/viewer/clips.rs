//! Marking ranges, dressing them, and exporting.

use std::fs;

use botscope_edit::{Camera, EditList, Overlay, Transition};
use egui::{Key, Modifiers};

use crate::kinds::Kind;
use crate::marked::{self, SIZE};
use crate::window::{Desk, Window};

fn saved(window: &Window) -> EditList {
    EditList::load(&window.desk.path("match/edits.toml")).unwrap()
}

/// As they are on disk, in frames.
fn ranges(window: &Window) -> Vec<[u64; 2]> {
    let frame = |seconds: Option<f64>| (seconds.unwrap() * 60.0).round() as u64;
    saved(window).parts.iter().map(|part| [frame(part.from), frame(part.to)]).collect()
}

fn mark(window: &mut Window, from: f64, to: f64) {
    window.seek(from);
    window.press(Key::I);
    window.seek(to);
    window.press(Key::O);
}

#[test]
fn ranges_are_marked_dragged_split_reordered_and_undone_and_each_step_is_saved() {
    let mut window = Desk::new().open("match");
    mark(&mut window, 1.0, 3.0);
    mark(&mut window, 4.0, 6.0);
    assert_eq!(ranges(&window), [[60, 180], [240, 360]]);
    window.drag(window.rect("End of range 2 on the timeline").center(), window.place_of(8.01, "Clip lane"));
    window.drag(window.place_of(2.01, "Clip lane"), window.place_of(12.01, "Clip lane"));
    assert_eq!(ranges(&window), [[660, 780], [240, 480]]);
    window.seek(5.0);
    window.click("Split");
    window.click("Play range 3 earlier");
    window.click("Remove range 1");
    assert_eq!(ranges(&window), [[300, 480], [240, 300]]);

    (0..4).for_each(|_| window.click("Undo"));
    assert_eq!(ranges(&window), [[60, 180], [240, 480]]);
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(ranges(&window), [[660, 780], [240, 480]]);
    window.desk.open("match").assert_says(&["Range 1 on the timeline", "Range 2 on the timeline"]);
}

#[test]
fn titles_transitions_music_camera_and_overlays_reach_the_edit_list() {
    let mut window = Desk::new().open_drawn("match");
    window.click("Select red-1");
    mark(&mut window, 1.0, 3.0);
    mark(&mut window, 5.0, 9.0);
    window.fill("Title card", "Zoë: 100%, look");
    window.choose("Range speed", "0.5×");
    window.choose("Range camera", "Follow red-1");
    window.choose("Range overlays", "Contacts");
    window.click("Range overlays");
    window.assert_says(&["12.0 s kept"]);
    window.snapshot("clips");
    window.choose("Transition between ranges", "Cross-fade");
    window.drop_file("tune.ogg");
    window.choose("Music volume", "0.3");

    let EditList { parts, transition, music, .. } = saved(&window);
    assert_eq!((parts[1].title.as_deref(), parts[1].speed), (Some("Zoë: 100%, look"), Some(0.5)));
    assert_eq!(parts[1].camera, Some(Camera::Follow("red-1".into())));
    assert_eq!((&parts[1].overlays[..], transition), (&[Overlay::Contacts][..], Transition::Crossfade(0.5)));
    assert!(music.is_some_and(|music| music.file.ends_with("tune.ogg") && music.volume == Some(0.3)));
}

#[test]
fn the_preview_and_the_export_hold_the_marked_pictures() {
    let mut window = Desk::with_video().open_drawn("match");
    mark(&mut window, 10.0, 10.5);
    mark(&mut window, 2.0, 2.5);
    window.tap("Preview");
    window.wait_for("0:01.0 of 0:01.0");
    window.press(Key::Home);
    assert_eq!(marked::number(&window.picture_of("Preview picture")), 600);
    window.click("Close preview");

    window.click("Export clip");
    let expected = Vec::from_iter((600..630).chain(120..150).step_by(2));
    assert_eq!(marked::numbers(&window.desk.path("match/clips/match-clip.mp4"), SIZE), expected);
}

#[test]
fn an_export_runs_in_the_background_and_cancelling_it_leaves_nothing() {
    let mut window = Desk::new().open("match");
    mark(&mut window, 0.0, 19.0);
    window.choose("Range speed", "0.1×");
    window.tap("Export clip");
    window.wait_for("Exporting match-clip.mp4");
    window.harness.key_press(Key::Home);
    window.wait_until("the first frame", |window| window.frame() == 0);
    window.click("Cancel");
    assert!(!window.says("Exporting") && !window.says("Exported"));
    assert!(!window.desk.path("match/clips").exists());
}

#[test]
fn a_bare_video_is_trimmed() {
    let desk = Desk::empty();
    Kind::named("b-frames.mp4").write(&desk.path(""));
    let mut window = desk.open_drawn("b-frames.mp4");
    window.assert_says(&["0.0 s kept"]);
    assert!(!window.says("-0.0"));
    mark(&mut window, 1.0, 2.0);
    window.press(Key::ArrowRight);
    window.press(Key::O);
    window.snapshot("bare-video");
    window.press_with(Modifiers::COMMAND, Key::E);
    assert_eq!(marked::numbers(&desk.path("b-frames-clip.mp4"), SIZE), Vec::from_iter(30..61));
}

#[test]
fn lossless_cuts_ranges_are_dropped_in_and_saved_again() {
    let desk = Desk::new();
    fs::write(desk.path("cuts.csv"), "4,6.5,the wall\n00:00:10.000,00:00:12.000,\n").unwrap();
    let mut window = desk.open("");
    window.click("cuts.csv");
    window.assert_says(&["First open their video or recording"]);
    window.click("match");
    mark(&mut window, 1.0, 2.0);
    window.drop_file("cuts.csv");
    assert_eq!(ranges(&window), [[60, 120], [240, 390], [600, 720]]);

    window.click("Save CSV");
    window.click("Undo");
    window.click("Save CSV");
    assert_eq!(desk.read("match/clips/match-ranges.csv"), "Start,End,Name\n1,2,\n4,6.5,the wall\n10,12,\n");
    assert_eq!(desk.read("match/clips/match-ranges-2.csv"), "Start,End,Name\n1,2,\n");
}

#[test]
fn a_dropped_csv_may_also_be_a_trace_or_neither() {
    let desk = Desk::new();
    fs::write(desk.path("bad.csv"), "Start,End\n1,2\n3,soon\n").unwrap();
    fs::write(desk.path("run.csv"), "time,bot,x,y,z\n0,scout,0,0,0\n0.1,scout,1,0,0\n").unwrap();
    let mut window = desk.open("match");
    window.drop_file("bad.csv");
    window.assert_says(&["As ranges", "line 3", "Lane of red-1"]);
    window.drop_file("run.csv");
    window.assert_says(&["Lane of scout"]);
}

#[test]
fn several_ranges_stay_in_sight_beside_the_settings_of_one() {
    let mut window = Desk::new().open("match");
    (0..4).for_each(|range| mark(&mut window, f64::from(range * 3), f64::from(range * 3 + 2)));
    let rects = ["Split", "Range 1", "Range 4", "Range name", "Export clip"].map(|label| window.rect(label));
    assert!(rects.is_sorted_by(|upper, lower| upper.bottom() <= lower.top()), "{rects:?}");
}

#[test]
fn notes_are_saved_in_version_1() {
    let desk = Desk::new();
    let version_1 = "version = 1\n\n[[notes]]\nseconds = 9.0\ntext = \"Zoë's door\"\n";
    fs::write(desk.path("match/notes.toml"), version_1).unwrap();
    let mut window = desk.open("match");
    window.seek(12.0);
    window.press(Key::M);
    window.type_text("jolt");
    let added = "\n[[notes]]\nseconds = 12.0\ntext = \"jolt\"\n";
    assert_eq!(desk.read("match/notes.toml"), format!("{version_1}{added}"));
    window.click("0:09.0");
    assert_eq!(window.frame(), 540);
}

#[test]
fn edits_that_cannot_be_read_are_kept_aside() {
    let desk = Desk::new();
    fs::write(desk.path("match/edits.toml"), "version = 2").unwrap();
    let mut window = desk.open("match");
    window.assert_says(&["version 2", "edits.unreadable.toml"]);
    mark(&mut window, 1.0, 2.0);
    assert_eq!(ranges(&window), [[60, 120]]);
    assert_eq!(desk.read("match/edits.unreadable.toml"), "version = 2");

    drop(window);
    fs::write(desk.path("match/edits.toml"), "version = 3").unwrap();
    let mut window = desk.open("match");
    mark(&mut window, 1.0, 2.0);
    assert_eq!(ranges(&window), [[60, 120]]);
    assert_eq!(desk.read("match/edits.unreadable.toml"), "version = 2");
    assert_eq!(desk.read("match/edits.unreadable.again.toml"), "version = 3");
}
