//! Asking when a condition held.

use botscope_edit::Camera;
use egui::{Key, Modifiers};

use crate::window::{Desk, changed_pixels};

#[test]
fn matches_are_marked_stepped_through_and_cut() {
    let mut window = Desk::new().open_drawn("match");
    let unmarked = window.picture_of("Lane of blue-1");
    window.press_with(Modifiers::COMMAND, Key::F);
    window.type_text("target = 'red-1' or blackboard.ammo == 30 and behaviour == 'GoTo'");
    window.assert_says(&["2 spans", "0:02.0 red-1 2.00 s", "0:08.0 blue-1 4.00 s"]);
    assert!(changed_pixels(&unmarked, &window.picture_of("Lane of blue-1")) > 500);

    window.press(Key::N);
    assert_eq!(window.frame(), 120);
    window.press(Key::N);
    assert_eq!(window.frame(), 480);
    assert_eq!(window.document().recording.as_ref().unwrap().bot, Some(3.into()));
    window.click("Cut all");
    let parts = &window.document().edits.now.list.parts;
    let ranges = Vec::from_iter(parts.iter().map(|part| (part.from.unwrap(), part.to.unwrap())));
    assert_eq!(ranges, [(1.0, 5.0), (7.0, 13.0)]);
    assert_eq!(parts[1].camera, Some(Camera::Follow("blue-1".into())));
    window.snapshot("find");

    window.click("Previous");
    assert_eq!(window.frame(), 120);
    window.fill("Least seconds", "3");
    window.assert_says(&["1 span"]);
}

#[test]
fn a_misspelt_key_names_the_near_one() {
    let mut window = Desk::new().open("match");
    window.click("Find");
    window.fill("Condition", "blackboard.amo < 30");
    window.assert_says(&["Did you mean ammo?"]);
}
