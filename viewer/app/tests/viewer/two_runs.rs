//! Two runs of one scenario in one window.

use botscope_store::Location;
use botscope_trace::{Pace, Reader, Recorder};
use botscope_viewer::{Launch, Other};

use crate::skirmish;
use crate::window::{Desk, Window};

/// In `mended`, the wall no longer stops red-1 at 0:06.
fn open(before: &str, after: &str, is_drawn: bool) -> Window {
    let desk = Desk::new();
    let header = (**Reader::open(desk.path("match")).unwrap().header()).clone();
    let mut recorder = Recorder::create_paced(desk.path("mended"), header, Pace::Headless).unwrap();
    skirmish::play_with_wall_at(&mut recorder, 0..skirmish::FRAMES, f32::INFINITY);
    recorder.finish().unwrap();
    let other = Other { location: Location::Path(desk.path(before)), is_earlier: true };
    desk.launch(Launch { other: Some(other), ..Launch::at(Location::Path(desk.path(after))) }, is_drawn)
}

fn ghosts(window: &Window) -> Vec<String> {
    let document = window.document();
    let recording = document.recording.as_ref().unwrap();
    let ghosts =
        document.other.as_ref().unwrap().ghosts(recording.at_cursor.history.frame().unwrap(), recording.bot);
    ghosts.into_iter().map(|ghost| ghost.label.unwrap_or_default()).collect()
}

#[test]
fn the_window_opens_on_what_is_new() {
    let mut window = open("mended", "match", true);
    window.assert_says(&[
        "1 incident is new and 1 is in both runs.",
        "red-1's position",
        "navmesh-mismatch: red-1",
    ]);
    assert_eq!(ghosts(&window), ["red-1 before"]);
    window.snapshot("two-runs");
    window.click("red-1's position");
    assert_eq!(window.frame(), 361);
}

#[test]
fn what_is_fixed_is_shown_by_its_ghost_and_the_runs_can_change_places() {
    let mut window = open("match", "mended", false);
    window.assert_says(&["1 incident is fixed"]);
    assert_eq!(ghosts(&window), ["red-1 before: navmesh-mismatch"]);
    window.click("Swap");
    window.assert_says(&["1 incident is fixed", "The ghosts are the run after: mended"]);
    assert_eq!(ghosts(&window), ["red-1 after"]);
}
