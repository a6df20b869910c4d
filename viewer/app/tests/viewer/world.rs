//! A game with coordinates of its own, a flat world and a door.

use egui::OutputCommand;

use crate::dungeon;
use crate::window::{Desk, Window, changed_pixels};

fn open(is_drawn: bool) -> Window {
    let desk = Desk::empty();
    dungeon::record(&desk.path("dungeon"), dungeon::header());
    if is_drawn { desk.open_drawn("dungeon") } else { desk.open("dungeon") }
}

#[test]
fn places_and_lengths_are_the_games_own_and_a_click_copies_one() {
    let mut window = open(false);
    window.assert_says(&["Door_North", "shut", "(262,\u{a0}128)"]);
    window.click("Select rat");
    window.seek(6.0);
    window.assert_says(&[
        "(243,\u{a0}128)",
        "(288,\u{a0}128)",
        "2 of 3, 45 px",
        "(352,\u{a0}128)",
        "108.80 px",
        "shut",
    ]);

    window.tap("(288,\u{a0}128)");
    let commands = &window.harness.output().platform_output.commands;
    assert_eq!(*commands, [OutputCommand::CopyText("288, 128".into())]);
}

#[test]
fn a_flat_world_opens_from_above_and_a_typed_place_comes_to_the_middle() {
    let mut window = open(true);
    assert!(window.is_on("Top"));
    let before = window.picture_of("3D scene");
    window.click("Go to");
    window.type_text("262");
    window.assert_says(&["\"262\" is not a place"]);
    window.fill("Place", "(262, 144)");
    window.harness.run_steps(10);
    let after = window.picture_of("3D scene");
    assert!(changed_pixels(&before, &after) > 1000);
    let [red, green, blue] = crate::marked::colour_at(&after, 0.5, 0.5);
    assert!(green > 100 && red < 50 && blue < 50, "the door is green, not {red}, {green}, {blue}");
}
