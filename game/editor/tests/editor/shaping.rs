//! Selecting, moving, sizing and undoing.

use botscope_world::{Material, source::LevelSource};
use egui::{Key, Modifiers};
use glam::vec3;

use crate::window::{KEEP, Window};

const CRATE_TOP: [f32; 3] = [-13.0, 2.0, -5.5];
const TWINS_TOP: [f32; 3] = [11.0, 2.0, 6.5];

fn crate_of(window: &Window) -> (glam::Vec3, glam::Vec3) {
    (window.source().structures[1].at, window.source().structures[1].size)
}

#[test]
fn a_drag_moves_what_is_selected_and_only_turns_the_view_otherwise() {
    let mut window = Window::on(KEEP);
    let (before, corner) = (window.source().clone(), window.on_screen([20.0, 0.0, 0.0]));
    window.drag(CRATE_TOP, [-12.0, 2.0, -5.5]);
    assert!(*window.source() == before && window.on_screen([20.0, 0.0, 0.0]) != corner);

    window.click_on(CRATE_TOP);
    window.drag(CRATE_TOP, [-10.95, 2.0, -9.0]);
    assert_eq!(crate_of(&window).0, vec3(-10.0, 0.0, -9.5));
}

#[test]
fn a_twin_follows_the_pointer_and_its_original_goes_the_other_way() {
    let mut window = Window::on(KEEP);
    window.click_on(TWINS_TOP);
    window.drag(TWINS_TOP, [13.0, 2.0, 3.5]);
    assert_eq!(crate_of(&window).0, vec3(-14.0, 0.0, -3.0));
    assert_eq!(window.source().structures[1].turn, 0.0);
}

#[test]
fn a_slanted_twin_is_moved_and_turned_with_no_stray_digits_in_its_turn() {
    for (turn, turned) in [(12.7, 102.7), (270.3, 0.3)] {
        let mut window = Window::on(&KEEP.replace("twin = true", &format!("turn = {turn}, twin = true")));
        window.click_on([12.0, 2.0, 6.0]);
        window.press(Key::PageUp);
        assert_eq!((window.newest().at.y, window.newest().turn), (0.25, turn));
        window.press(Key::R);
        assert_eq!(window.newest().turn, turned);
    }
}

#[test]
fn a_handle_moves_one_face_and_leaves_the_opposite_one() {
    let mut window = Window::on(KEEP);
    window.click("Box 2");
    assert!(window.widget("East side").rect().contains(window.on_screen([-10.0, 2.0, -6.0])));
    window.drag([-10.0, 2.0, -6.0], [-8.5, 2.0, -6.0]);
    assert_eq!(crate_of(&window), (vec3(-11.25, 0.0, -6.0), vec3(5.5, 2.0, 2.0)));
    window.drag([-11.25, 2.0, -6.0], [-11.25, 3.1, -6.0]);
    assert_eq!(crate_of(&window), (vec3(-11.25, 0.0, -6.0), vec3(5.5, 3.1, 2.0)));
    window.drag([-8.5, 3.1, -6.0], [-17.0, 3.1, -6.0]);
    assert_eq!(crate_of(&window), (vec3(-13.875, 0.0, -6.0), vec3(0.25, 3.1, 2.0)));
}

#[test]
fn a_doorway_is_selected_through_its_gap_slid_along_its_wall_and_has_its_sill_dragged_down() {
    let mut window = Window::on(KEEP);
    window.click_on([0.0, 1.6, 4.0]);
    window.assert_says("Floor is the height of the sill");
    window.press(Key::F);
    window.drag([0.4, 1.2, 3.75], [2.4, 1.2, 3.75]);
    window.drag([2.0, 0.6, 3.75], [2.0, -0.5, 3.75]);
    let opening = window.source().structures[0].openings[0];
    assert_eq!([opening.offset, opening.width, opening.floor, opening.clearance], [2.0, 2.0, 0.0, 2.6]);
}

#[test]
fn an_objective_is_carried_onto_whatever_floor_is_under_the_pointer() {
    let mut window = Window::on(KEEP);
    window.click_on([-14.0, 1.0, 8.0]);
    window.drag([-14.0, 1.0, 8.0], [-3.0, 3.0, -2.0]);
    assert_eq!(window.source().spawns.unwrap().red, vec3(-3.0, 3.0, -2.0));
}

#[test]
fn a_slice_lets_a_click_reach_what_is_indoors() {
    let mut window = Window::on(KEEP);
    window.click("Top");
    window.click_on([0.0, 0.0, 0.0]);
    window.assert_says("Stops bodies");
    window.click("Slice at");
    window.click_on([0.3, 0.0, 0.3]);
    window.fill("Name", "throne");
    assert_eq!(window.source().points[0].name, "throne");
}

#[test]
fn keys_nudge_turn_and_duplicate() {
    let mut window = Window::on(KEEP);
    window.click("Box 2");
    [Key::ArrowRight, Key::ArrowUp, Key::ArrowUp, Key::PageUp, Key::R]
        .into_iter()
        .for_each(|key| window.press(key));
    assert_eq!((window.newest().at, window.newest().turn), (vec3(-11.75, 0.25, -6.5), 90.0));
    window.press_with(Modifiers::COMMAND, Key::D);
    assert_eq!((window.source().structures.len(), window.newest().at), (3, vec3(-11.75, 0.25, -1.5)));
}

#[test]
fn the_inspector_sets_exact_values_and_keys_typed_there_are_only_text() {
    let mut window = Window::on(KEEP);
    window.click("Box 2");
    window.fill("Size y", "1.15");
    window.click("Material");
    window.click("Rust");
    window.click("Stops bodies");
    let structure = window.newest();
    assert_eq!((structure.size.y, structure.material, structure.collides), (1.15, Material::Rust, false));

    window.click("Point A");
    window.click("Name");
    window.press(Key::Backspace);
    assert_eq!(window.source().points.len(), 1);
}

#[test]
fn an_edit_that_could_not_be_baked_is_refused_with_its_cause() {
    let mut window = Window::on(KEEP);
    let before = window.source().clone();
    window.click("Box 2");
    window.fill("Position x", "500");
    window.assert_says("Not changed: [500, 0, -6] is off the terrain");
    window.fill("Size x", "-1");
    window.assert_says("Not changed: size must be from 0.01");
    assert_eq!(*window.source(), before);
}

#[test]
fn each_drag_and_each_typed_value_is_one_step_to_undo_and_redo() {
    let mut window = Window::on(KEEP);
    let mut versions: Vec<LevelSource> = vec![window.source().clone()];
    let steps: [fn(&mut Window); 3] = [
        |window| window.drag(CRATE_TOP, [-9.0, 2.0, -10.0]),
        |window| window.fill("Size x", "3.5"),
        |window| window.click("Remove"),
    ];
    window.click_on(CRATE_TOP);
    for step in steps {
        step(&mut window);
        assert_ne!(Some(window.source()), versions.last());
        versions.push(window.source().clone());
    }
    for version in versions.iter().rev().skip(1) {
        window.press_with(Modifiers::COMMAND, Key::Z);
        assert_eq!(window.source(), version);
    }
    window.assert_says("Saved");
    for version in &versions[1..] {
        window.click("Redo");
        assert_eq!(window.source(), version);
    }
}

#[test]
fn escape_drops_a_drag() {
    let mut window = Window::on(KEEP);
    let before = window.source().clone();
    window.click_on(CRATE_TOP);
    window.hold(CRATE_TOP, [-9.0, 2.0, -10.0]);
    assert_ne!(*window.source(), before);
    window.press(Key::Escape);
    window.harness.drop_at(window.on_screen([-9.0, 2.0, -10.0]));
    window.settle();
    assert_eq!(*window.source(), before);
}
