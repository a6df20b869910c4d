//! What a bot is thinking, and the log.

use botscope_trace::{Draft, Header, Pace, Recorder};
use egui::{Key, vec2};

use crate::window::Desk;

#[test]
fn a_tree_shows_what_runs_why_and_what_lost() {
    let mut window = Desk::new().open("match");
    window.click("Inspect red-1: Wander");
    window.assert_says(&["Wander is running"]);
    window.seek(4.0);
    window.assert_says(&["Capture is running", "GoTo is running", "LookOut is running"]);
    window.assert_says(&["A is free", "Combat: no enemy", "cover 0", "cover 1: too far"]);
    assert!(!window.says("Wander is running"));
    window.click("0:02.0");
    assert_eq!(window.frame(), 120);
    assert!(!window.says("too far"));
}

#[test]
fn a_state_machine_shows_its_state_and_why() {
    let mut window = Desk::new().open_drawn("match");
    window.click("Select blue-1");
    window.assert_says(&["Patrol is running"]);
    window.seek(9.0);
    window.assert_says(&["Attack is running", "sees red-1 (was Patrol)", "fighting red-1"]);
    window.click("Log");
    window.click("Top");
    window.snapshot("states-and-log");
}

#[test]
fn the_blackboard_marks_what_has_just_changed() {
    let mut window = Desk::new().open("match");
    window.click("Select red-1");
    window.seek(4.5);
    window.assert_says(&["29  (was 30)", "left"]);
    window.seek(5.5);
    assert!(window.says("29") && !window.says("(was 30)"));
}

#[test]
fn any_number_is_plotted_around_the_cursor_and_a_click_seeks() {
    let mut window = Desk::new().open("match");
    window.click("Select red-1");
    window.seek(1.0);
    window.assert_says(&["Plot of speed", "2.00", "Plot of distance to go", "26.00"]);
    window.click("Remove the plot of speed");
    window.choose("Add a plot", "ammo");
    window.assert_says(&["Plot of ammo", "30.00"]);
    window.click("Plot of ammo");
    let plot = window.rect("Plot of ammo");
    window.click_at(plot.center() + vec2(plot.width() * 0.4, 0.0));
    assert!(window.frame().abs_diff(300) < 6 && window.says("29.00"), "{}", window.frame());
}

#[test]
fn a_plot_has_no_value_where_there_is_none() {
    let mut window = Desk::new().open("match");
    window.click("Select red-2");
    window.seek(9.0);
    assert!(window.says("10.00"));
    window.seek(11.0);
    assert!(window.says("Plot of distance to go") && !window.says("8.03"));
}

#[test]
fn the_log_is_searched_and_its_lines_seek() {
    let mut window = Desk::new().open("match");
    window.click("Log");
    window.assert_says(&["blue-1 shot at red-1", "bookmark look here"]);
    window.fill("Search the log", "BLUE death");
    assert!(!window.says("shot at"));
    window.click("0:12.0 blue-1 death by red-2");
    assert_eq!((window.frame(), window.widget("Inspected bot").value().unwrap()), (720, "blue-1".into()));
    window.fill("Search the log", "free");
    window.assert_says(&["No event matches"]);
    window.click("Decisions");
    window.assert_says(&["red-1 start Capture: A is free"]);
}

#[test]
fn the_log_stays_at_the_cursor_when_it_grows() {
    let desk = Desk::empty();
    let mut recorder = Recorder::create_paced(desk.path("busy"), Header::new(10.0), Pace::Headless).unwrap();
    let mut draft = Draft::new();
    for frame in 0..200 {
        draft.begin(frame).event("shot");
        let mut bot = draft.bot(1, [frame as f32, 0.0, 0.0]);
        (0..5).for_each(|_| _ = bot.decision("start", &format!("Step {frame}")));
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
    let mut window = desk.open("busy");
    window.click("Log");
    window.press(Key::End);
    window.click("Decisions");
    window.harness.run_steps(60);
    window.assert_says(&["start Step 199"]);
}
