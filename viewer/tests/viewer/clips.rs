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
    window.snapshot("clips");
    window.choose("Transition between ranges", "Cross-fade");
    window.drop_file("tune.ogg");

    let EditList { parts, transition, music, .. } = saved(&window);
    assert_eq!((parts[1].title.as_deref(), parts[1].speed), (Some("Zoë: 100%, look"), Some(0.5)));
    assert_eq!(parts[1].camera, Some(Camera::Follow("red-1".into())));
    assert_eq!((&parts[1].overlays[..], transition), (&[Overlay::Contacts][..], Transition::Crossfade(0.5)));
    assert!(music.unwrap().file.ends_with("tune.ogg"));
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
}
