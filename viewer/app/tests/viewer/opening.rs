//! What the viewer opens, and what it says of what it cannot.

use std::collections::HashMap;
use std::fs;

use botscope_store::Location;
use botscope_trace::TRACE_FILE;
use botscope_viewer::{Launch, Viewer};
use eframe::{App, Storage};
use egui::Key;

use crate::skirmish;
use crate::window::Desk;

#[test]
fn a_folder_is_browsed_and_filtered() {
    let desk = Desk::new();
    skirmish::record(&desk.path("nightly/second"));
    let mut window = desk.open("");
    window.click("nightly");
    window.assert_says(&["second"]);
    window.click("Up one folder");
    window.fill("Filter", "MAT");
    assert!(!window.says("nightly"));
    window.click("match");
    window.assert_says(&["Lane of red-1"]);

    window.click("Open…");
    window.fill("Address", &format!("\"{}\"", desk.path("nightly/second/trace.bst").display()));
    assert!(window.document().location.to_string().ends_with("second"));

    skirmish::record(&desk.path("rematch"));
    window.click("Open…");
    window.assert_says(&["rematch"]);
    assert!(window.widget("Address").is_focused());
}

#[test]
fn a_dropped_trace_with_nothing_but_positions_shows_what_it_has() {
    let mut window = Desk::empty().open("");
    let rows = (0..40)
        .map(|frame| format!("{{\"frame\":{},\"bots\":[{{\"id\":7,\"pos\":[{frame},0,0]}}]}}\n", frame * 5));
    let lines = format!("{{\"botscope\":1,\"tick_hz\":10}}\n{}", String::from_iter(rows));
    fs::write(window.desk.path("run.jsonl"), lines).unwrap();
    window.drop_file("run.jsonl");
    window.click("Select bot-7");
    window.press(Key::ArrowRight);
    assert_eq!(window.frame(), 5);
    window.assert_says(&[
        "records no behaviour",
        "records no blackboard",
        "Plot of speed",
        "No bot got stuck",
    ]);
    assert!(window.desk.path("run.jsonl.recording").join(TRACE_FILE).exists());

    fs::write(
        window.desk.path("bad.jsonl"),
        "{\"botscope\":1,\"tick_hz\":10}\n{\"frame\":1,\"bots\":[{\"id\":3}]}\n",
    )
    .unwrap();
    window.drop_file("bad.jsonl");
    window.assert_says(&["bad.jsonl line 2", "Lane of bot-7"]);
    assert!(!window.desk.path("bad.jsonl.recording").exists());
}

#[test]
fn damage_is_a_message_and_the_rest_is_shown() {
    let desk = Desk::with_video();
    let trace = desk.path("match").join(TRACE_FILE);
    let mut bytes = fs::read(&trace).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle..middle + 40].fill(0);
    fs::write(&trace, bytes).unwrap();
    fs::write(desk.path("match/video/000000000000.mp4"), "not a video").unwrap();
    let mut window = desk.open("match");
    window.assert_says(&["The trace is damaged", "The video cannot be shown"]);
    window.press(Key::End);
    assert_eq!(window.frame(), 1199);

    fs::write(desk.path("notes.mp4"), "not a video").unwrap();
    desk.open("notes.mp4").assert_says(&["notes.mp4: this is not a video", "Open a recording"]);
}

#[test]
fn a_recording_that_grows_is_followed() {
    let desk = Desk::empty();
    let mut recorder = skirmish::start(&desk.path("match"));
    skirmish::play(&mut recorder, 0..130);
    let mut window = desk.open("match");
    skirmish::play(&mut recorder, 130..900);
    window.wait_until("the newest frames", |window| window.says("Live") && window.shown_frame() > Some(800));
    window.wait_for("red-1 navmesh-mismatch");
    recorder.finish().unwrap();
    window.wait_until("the end", |window| !window.says("Live") && window.frame() == 899);
}

#[test]
fn an_idle_window_asks_for_no_more_frames() {
    let mut window = Desk::with_video().open("match");
    window.click("Incident 1: red-1 navmesh-mismatch");
    for tab in ["Log", "Clips"] {
        window.click(tab);
        window.harness.remove_cursor();
        window.harness.run_steps(30);
        assert!(!window.harness.ctx.has_requested_repaint(), "{:?}", window.harness.ctx.repaint_causes());
    }
}

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn the_layout_is_remembered() {
    let (mut window, mut memory) = (Desk::with_video().open("match"), Memory::default());
    for button in ["Video", "Log", "Show or hide the inspector"] {
        window.click(button);
    }
    window.harness.state_mut().save(&mut memory);

    let launch = Launch::at(Location::Path(window.desk.path("match")));
    let memory: &Memory = Box::leak(Box::new(memory));
    window.harness = egui_kittest::Harness::new_eframe(|creation| {
        creation.storage = Some(memory);
        Viewer::new(creation, botscope_render::Window::WithoutDepth, launch)
    });
    window.settle();
    window.assert_says(&["Search the log", "Video picture"]);
    assert!(!window.says("Inspected bot") && !window.says("3D scene"));
}

#[test]
fn a_recording_is_diagnosed_with_the_settings_that_it_keeps() {
    let with_settings = |text: &str| {
        let desk = Desk::new();
        fs::write(desk.path("match/diagnosis.toml"), text).unwrap();
        desk.open("match")
    };
    with_settings("stuck_seconds = 99\nidle_seconds = 99\nunclear_seconds = 99")
        .assert_says(&["No bot got stuck"]);
    with_settings("stuck_secs = 99").assert_says(&["diagnosis.toml", "stuck_secs", "Open a recording"]);
}

#[test]
fn a_recording_opens_on_its_first_frame_in_play() {
    let desk = Desk::empty();
    let frames = (0..40).map(|frame| {
        let phase = if frame < 25 { "loading" } else { "play" };
        format!(r#"{{"frame": {frame}, "phase": "{phase}", "bots": [{{"id": 1, "pos": [0, 0, 0]}}]}}"#)
    });
    let lines = [r#"{"botscope": 1, "tick_hz": 10}"#.to_owned()].into_iter().chain(frames);
    std::fs::write(desk.path("late.jsonl"), Vec::from_iter(lines).join("\n")).unwrap();
    assert_eq!(desk.open("late.jsonl").frame(), 25);
}
