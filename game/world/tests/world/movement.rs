use botscope_world::{Body, Obstacle, Stance};
use glam::{Vec2, Vec3, vec2, vec3};

use crate::worlds::{BRIDGE, TICK, assert_near, push, wall_with, yard};

const EAST: Vec2 = vec2(4.0, 0.0);
const SOUTH: Vec2 = vec2(0.0, 4.0);

fn platform(height: f32) -> String {
    format!(r#"structure = [{{ shape = "box", at = [6, 0, 0], size = [12, {height}, 24] }}]"#)
}

fn ramp(height: f32) -> String {
    format!(r#"structure = [{{ shape = "ramp", at = [2, 0, 0], size = [4, {height}, 24] }}]"#)
}

#[test]
fn a_step_at_the_limit_is_climbed() {
    let (stance, met) = push(&yard(&platform(0.45)), vec3(-2.0, 0.0, 0.0), EAST, false, 1.0);
    assert_near(stance.position, vec3(2.0, 0.45, 0.0), 0.01);
    assert_eq!(met, None);
}

#[test]
fn a_higher_step_is_refused_with_its_height() {
    let (stance, met) = push(&yard(&platform(0.5)), vec3(-2.0, 0.0, 0.0), EAST, false, 1.0);
    assert_near(stance.position, vec3(-0.4, 0.0, 0.0), 0.01);
    assert_eq!(met.unwrap().to_string(), "step 0.50 m, limit 0.45 m");
}

#[test]
fn a_gentle_slope_is_climbed_smoothly_and_a_steep_one_refused() {
    let (stance, met) = push(&yard(&ramp(3.0)), vec3(-2.0, 0.0, 0.0), EAST, false, 1.0);
    assert_near(stance.position, vec3(2.0, 1.5, 0.0), 0.01);
    assert_eq!(met, None);

    let (stance, met) = push(&yard(&ramp(6.0)), vec3(-2.0, 0.0, 0.0), EAST, false, 1.0);
    assert!(stance.position.x < 0.0 && stance.position.y == 0.0, "{stance:?}");
    assert_eq!(met.unwrap().to_string(), "slope 56°, limit 45°");
}

#[test]
fn a_low_doorway_is_passed_only_crouching() {
    let level = yard(&wall_with("{ width = 2, clearance = 1.3 }"));
    let (stance, met) = push(&level, vec3(0.0, 0.0, -2.0), SOUTH, false, 1.0);
    assert_near(stance.position, vec3(0.0, 0.0, -0.65), 0.01);
    assert_eq!(met, Some(Obstacle::Ceiling { clearance: 1.3, height: 1.8 }));

    let (stance, _) = push(&level, vec3(0.0, 0.0, -2.0), SOUTH, true, 1.0);
    assert_near(stance.position, vec3(0.0, 0.0, 2.0), 0.01);
}

#[test]
fn a_body_stays_crouched_until_there_is_room_to_stand() {
    let level = yard(&wall_with("{ width = 2, clearance = 1.3 }"));
    let is_crouched_at = |z| {
        let stance = Stance { crouched: true, ..Stance::standing_at(vec3(0.0, 0.0, z)) };
        level.step(level.body(), stance, Vec2::ZERO, false, TICK).stance.crouched
    };
    assert_eq!([0.0, 0.5, 0.7].map(is_crouched_at), [true, true, false]);
}

#[test]
fn a_body_slides_along_a_wall_and_is_told_its_normal() {
    let level = yard(&wall_with(""));
    let (stance, _) = push(&level, vec3(0.0, 0.0, -1.0), EAST + SOUTH, false, 1.0);
    assert_near(stance.position, vec3(4.0, 0.0, -0.65), 0.02);

    let step = level.step(level.body(), stance, SOUTH, false, TICK);
    let refusals: Vec<_> = step.refusals().map(|refusal| (refusal.obstacle, refusal.normal)).collect();
    assert_eq!(refusals, [(Obstacle::Wall, Vec3::NEG_Z)]);
}

#[test]
fn a_body_that_clips_a_door_frame_rolls_round_it() {
    let level = yard(&wall_with("{ width = 1, clearance = 2 }"));
    let (stance, met) = push(&level, vec3(0.35, 0.0, -2.0), SOUTH, false, 1.5);
    assert!(stance.position.z > 2.0 && stance.position.x < 0.11, "{stance:?}");
    assert_eq!(met, Some(Obstacle::Wall));
}

#[test]
fn a_gap_narrower_than_the_body_stops_it() {
    let level = yard(&wall_with("{ offset = 0.125, width = 0.75, clearance = 2 }"));
    let (stance, _) = push(&level, vec3(0.125, 0.0, -2.0), SOUTH, false, 3.0);
    assert!(stance.position.z < -0.25, "{stance:?}");
}

#[test]
fn one_body_crosses_a_bridge_while_another_passes_under_it() {
    let level = yard(BRIDGE);
    let (over, _) = push(&level, vec3(-11.0, 0.0, 0.0), EAST, false, 3.0);
    let (under, _) = push(&level, vec3(1.0, 0.0, -4.0), SOUTH, false, 1.0);
    assert_near(over.position, vec3(1.0, 3.0, 0.0), 0.01);
    assert_near(under.position, vec3(1.0, 0.0, 0.0), 0.01);
}

#[test]
fn a_body_falls_off_a_ledge_and_lands() {
    let level = yard(BRIDGE);
    let (falling, _) = push(&level, vec3(1.0, 3.0, 0.0), SOUTH, false, 0.6);
    assert!(falling.is_falling() && (1.0..2.9).contains(&falling.position.y), "{falling:?}");
    let (landed, _) = push(&level, vec3(1.0, 3.0, 0.0), SOUTH, false, 1.5);
    assert_near(landed.position, vec3(1.0, 0.0, 6.0), 0.01);
    assert!(!landed.is_falling());
}

#[test]
fn no_speed_passes_through_a_wall_or_a_floor() {
    let thin_wall = yard(r#"structure = [{ shape = "box", at = [0, 0, 0.1], size = [24, 4, 0.01] }]"#);
    for speed in [10.0, 1e3, 1e6, 1e30, f32::INFINITY, f32::NAN] {
        for radius in [0.0, 0.4] {
            let (body, start) =
                (Body { radius, ..Body::default() }, Stance::standing_at(vec3(0.0, 0.0, -3.0)));
            let end = thin_wall.step(&body, start, vec2(0.3, 1.0) * speed, false, 1.0).stance.position;
            assert!(end.z <= 0.0 && end.x < 12.0 && end.y == 0.0, "at {speed} m/s it reached {end}");
        }
    }
    let bridge = yard(BRIDGE);
    let plummeting = Stance { fall_speed: 1e6, ..Stance::standing_at(vec3(1.0, 40.0, 0.0)) };
    assert_eq!(bridge.step(bridge.body(), plummeting, Vec2::ZERO, false, 10.0).stance.position.y, 3.0);
}

#[test]
fn the_edge_of_the_level_stops_a_body() {
    let (stance, met) = push(&yard(""), vec3(10.0, 0.0, 0.0), EAST, false, 1.0);
    assert_near(stance.position, vec3(11.6, 0.0, 0.0), 0.01);
    assert_eq!(met, Some(Obstacle::Edge));
}

#[test]
fn a_ceiling_that_does_not_collide_stops_sight_but_not_bodies() {
    let level =
        yard(r#"structure = [{ shape = "box", at = [0, 1.4, 0], size = [4, 0.1, 4], collides = false }]"#);
    let (stance, _) = push(&level, vec3(-4.0, 0.0, 0.0), EAST, false, 2.0);
    assert_near(stance.position, vec3(4.0, 0.0, 0.0), 0.01);
    assert!(!level.sees(Vec3::Y, Vec3::Y * 3.0));
}

#[test]
fn a_floor_set_by_hand_replaces_the_one_that_was_found() {
    let low_doorway = wall_with("{ width = 2, clearance = 1.3 }");
    let level =
        yard(&format!("{low_doorway}\nfloor = [{{ at = [0, 0.2, 0], size = [2, 0.5], clearance = 2 }}]"));
    let (stance, met) = push(&level, vec3(0.0, 0.0, -2.0), SOUTH, false, 0.5);
    assert_near(stance.position, vec3(0.0, 0.2, 0.0), 0.01);
    assert_eq!(met, None);
}

#[test]
fn the_grid_stores_only_what_differs_from_the_terrain() {
    let hill = yard("terrain.hills = [{ at = [0, 0], height = 2, skirt = 8 }]");
    assert_eq!(hill.grid().stored_floors().count(), 0);

    let level = yard(r#"structure = [{ shape = "box", at = [0, 2, 0], size = [1, 0.5, 1] }]"#);
    assert_eq!((level.grid().terrain_cells(), level.grid().stored_floors().count()), (24 * 24, 2 * 16));
    let first_cell = level.grid().stored_floors().take(2);
    let floors: Vec<_> = first_cell.map(|floor| (floor.centre.y, floor.clearance, floor.top)).collect();
    assert_eq!(floors, [(0.0, Some(2.0), 2.5), (2.5, None, 2.5)]);
}

#[test]
fn sight_uses_a_structures_shape_and_not_the_cells_that_it_touches() {
    let level = yard(r#"structure = [{ shape = "box", at = [0.05, 0, 0], size = [0.1, 3, 1] }]"#);
    assert!(level.sees(vec3(0.15, 1.0, -5.0), vec3(0.15, 1.0, 5.0)));
    let hit = level.cast(vec3(5.0, 1.0, 0.0), vec3(-5.0, 1.0, 0.0)).unwrap();
    assert_near(hit.point, vec3(0.1, 1.0, 0.0), 1e-4);
    assert!((hit.distance - 4.9).abs() < 1e-4, "{hit:?}");
}

#[test]
fn a_body_that_overlaps_a_wall_leaves_it_no_faster_than_it_walks() {
    let level = yard(&wall_with(""));
    let (from, velocity) = (vec3(0.0, 0.0, 0.3), vec2(5.0, 0.0));
    let (after_a_tick, _) = push(&level, from, velocity, false, TICK);
    assert!(after_a_tick.position.distance(from) < 5.1 * TICK, "{after_a_tick:?}");
    let (soon, _) = push(&level, from, velocity, false, 0.2);
    assert!(soon.position.z > 0.64, "{soon:?}");
}
