//! What baking shows as the level changes, and the path between two clicks.

use crate::window::{KEEP, Window};

/// From the field to the keep's floor, which a slice uncovers.
fn try_the_doorway(window: &mut Window) {
    window.click("Slice at");
    window.click("Try a path");
    window.click_on([0.0, 0.0, 12.0]);
    window.click_on([0.0, 0.0, -2.0]);
}

#[test]
fn a_problem_leads_to_an_objective_that_is_misplaced() {
    let mut window = Window::on(&KEEP.replace("[0, 0, -12]", "[0, 5, -12]"));
    window.click("Problem: resupply \"north\" at (0.0, 5.0, -12.0) is not where a bot can stand");
    window.fill("Position y", "0");
    assert!(!window.says("Problem: resupply"));
}

#[test]
fn a_problem_leads_to_the_doorway_that_is_in_the_way_and_goes_when_that_is_mended() {
    let mut window = Window::on(KEEP);
    window.click(
        "Problem: point \"A\" at (0.0, 0.0, 0.0) cannot be reached from the red spawn or the blue spawn",
    );
    window.fill("Floor", "0.25");
    window.assert_says("Both teams can reach every objective");
    window.fill("Clearance", "1.7");
    window.assert_says("cannot be reached");
}

#[test]
fn a_path_is_tried_again_for_each_size_of_bot() {
    let mut window = Window::on(&KEEP.replace("floor = 0.6", "floor = 0"));
    try_the_doorway(&mut window);
    window.assert_says("A bot walks it to the end: 14.0 m");
    window.fill("Bot radius", "1.1");
    window.assert_says("No path reaches the goal");
    window.click("The game's own size");
    window.assert_says("A bot walks it to the end");
    window.fill("Bot height", "2.1");
    window.assert_says("No path reaches the goal");
    window.click("Clear");
    window.assert_says("Click the start");
}

#[test]
fn a_path_or_an_objective_that_is_cut_off_says_what_is_in_the_way() {
    for (doorway, cause) in [
        ("width = 2, floor = 0.6, clearance = 2", "In the way: step 0.60 m, limit 0.45 m"),
        ("offset = 3, width = 2, clearance = 1.5", "In the way: clearance 1.50 m, height 1.80 m"),
        ("offset = -3, width = 0.5, clearance = 2", "In the way: gap too narrow"),
    ] {
        let mut window = Window::on(&KEEP.replace("width = 2, floor = 0.6, clearance = 2", doorway));
        window.assert_says(cause);
        try_the_doorway(&mut window);
        window.assert_says(&format!("No path reaches the goal. {cause}"));
    }
    assert!(!Window::on(&KEEP.replace("floor = 0.6", "floor = 1.5")).says("In the way"));
}

#[test]
fn a_bake_that_fails_says_why_and_the_editor_goes_on() {
    let mut window = Window::on("version = 1\nname = 'cell'\nterrain.size = [8, 8]");
    window.fill("Bot radius", "6");
    window.assert_says("a body 6 m in radius and 1.8 m tall can stand nowhere");
    window.click("The game's own size");
    window.assert_says("1 room, 0 doorways");
}

#[test]
fn two_points_of_one_name_are_a_problem() {
    let twice = KEEP
        .replace("point = [", "point = [{ name = 'B', at = [0, 0, 9] }, { name = 'B', at = [5, 0, 9] }, ");
    Window::on(&twice).assert_says("point \"B\" at (5.0, 0.0, 9.0) has the name of another point");
}

#[test]
fn each_layer_and_each_edit_shows_in_the_scene() {
    let mut window = Window::launch(KEEP, true, |_, _| {});
    for layer in ["Rooms", "Doorways", "Cover", "Unreachable"] {
        let changed = window.pixels_changed_by(|window| window.click(layer));
        assert!(changed > 50, "{layer} changed {changed} pixels");
    }
    let changed = window.pixels_changed_by(|window| {
        window.click("House");
        window.click_on([-6.0, 0.0, 11.0]);
        window.press(egui::Key::Escape);
    });
    assert!(changed > 5000, "a house changed {changed} pixels");
}
