//! The tools that add things.

use botscope_world::source::{Shape, Side};
use egui::Key;
use glam::{Vec3, vec2, vec3};

use crate::window::{KEEP, Window};

#[test]
fn a_click_places_each_shape_on_the_grid_and_selects_it() {
    let mut window = Window::on(KEEP);
    for shape in Shape::ALL {
        window.click(&format!("{shape:?}"));
        window.click_on([-3.05, 0.0, 11.3]);
        assert_eq!((window.newest().shape, window.newest().at), (shape, vec3(-3.0, 0.0, 11.25)));
        window.press(Key::Delete);
        assert_eq!(window.source().structures.len(), 2);
    }
}

#[test]
fn a_drag_draws_a_base_and_a_line_draws_a_wall() {
    let mut window = Window::on(KEEP);
    window.click("House");
    window.drag([-2.0, 0.0, 13.0], [-9.0, 0.0, 8.0]);
    assert_eq!((window.newest().at, window.newest().size), (vec3(-5.5, 0.0, 10.5), vec3(7.0, 3.25, 5.0)));
    window.click("Box");
    window.drag([2.0, 0.0, 12.0], [9.0, 0.0, 12.0]);
    assert_eq!((window.newest().at, window.newest().size), (vec3(5.5, 0.0, 12.25), vec3(7.0, 1.2, 0.5)));
}

#[test]
fn a_thing_is_placed_on_the_roof_that_was_clicked() {
    let mut window = Window::on(KEEP);
    window.click("Pillar");
    window.click_on([2.0, 3.0, 0.0]);
    assert_eq!(window.newest().at, vec3(2.0, 3.0, 0.0));
}

#[test]
fn stairs_that_are_dragged_onto_a_roof_meet_its_edge_and_a_bot_climbs_them() {
    let mut window = Window::on(KEEP);
    window.click("Try a path");
    window.click_on([-10.0, 0.0, 10.0]);
    window.click_on([0.0, 3.0, 0.0]);
    window.assert_says("No path reaches the goal");

    window.click("Stairs");
    window.drag([4.0, 0.0, 10.0], [4.0, 3.0, 1.0]);
    let stairs = window.newest();
    assert_eq!((stairs.at, stairs.size, stairs.turn), (vec3(4.0, 0.0, 7.0), vec3(6.0, 3.0, 2.0), 90.0));
    window.assert_says("A bot walks it to the end");
}

#[test]
fn an_opening_is_cut_in_the_wall_that_was_clicked() {
    let mut window = Window::on(KEEP);
    window.click("Opening");
    window.click_on([-3.5, 1.5, 4.0]);
    let opening = window.source().structures[0].openings[1];
    assert_eq!((opening.side, opening.offset, opening.floor), (Side::South, -3.5, 0.0));
    window.assert_says("Both teams can reach every objective");

    window.click("Opening");
    window.click_on([0.0, 0.0, 10.0]);
    window.assert_says("Only a box or a house can have an opening");
}

#[test]
fn a_wall_that_runs_north_to_south_is_cut_across_and_not_along() {
    let wall = r#"{ shape = "box", at = [-8, 0, 0], size = [0.5, 3, 32] }"#;
    let mut window =
        Window::on(&KEEP.replace("# The keep.", &format!("{wall},")).replace("floor = 0.6", "floor = 0"));
    window.assert_says("cannot be reached from the red spawn");
    window.click("Opening");
    window.click_on([-7.75, 1.5, 9.0]);
    window.assert_says("Both teams can reach every objective");
}

#[test]
fn spawns_and_objectives_are_placed_with_names_of_their_own() {
    let mut window = Window::on(KEEP);
    for (tool, x) in [("Blue spawn", 8.0), ("Point", 4.0), ("Point", 0.0), ("Resupply", -4.0)] {
        window.click(tool);
        window.click_on([x, 0.0, 12.0]);
    }
    let source = window.source();
    let places = Vec::from_iter(source.points.iter().chain(&source.resupply).map(|it| (&*it.name, it.at.x)));
    assert_eq!(places, [("A", 0.0), ("B", 4.0), ("C", 0.0), ("north", 0.0), ("depot 1", -4.0)]);
    assert_eq!(source.spawns.unwrap().blue, vec3(8.0, 0.0, 12.0));
}

#[test]
fn the_first_spawn_leaves_the_other_where_a_bot_can_stand() {
    let mut window = Window::on("version = 1\nname = 'bare'\nterrain.size = [32, 32]");
    window.assert_says("The spawns are placed by baking until you place one");
    window.click("Red spawn");
    window.click_on([3.0, 0.0, 3.0]);
    let spawns = window.source().spawns.unwrap();
    assert!(spawns.red == vec3(3.0, 0.0, 3.0) && spawns.blue != Vec3::ZERO, "{spawns:?}");
    window.assert_says("Both teams can reach every objective");
}

#[test]
fn floors_hills_patches_and_regions_are_drawn_out_too() {
    let mut window = Window::on(KEEP);
    for tool in ["Floor", "Patch", "Region", "Hill"] {
        window.click(tool);
        window.drag([-8.0, 0.0, 8.0], [-4.0, 0.0, 14.0]);
    }
    let (source, at, size) = (window.source(), vec2(-6.0, 11.0), vec2(4.0, 6.0));
    let (hill, patch) = (source.terrain.hills[0], source.terrain.patches[0]);
    assert_eq!([hill.at, hill.size, patch.at, patch.size, source.floors[0].size], [at, size, at, size, size]);
    assert_eq!(source.regions[0].at, vec3(-6.0, 0.0, 11.0));
}
