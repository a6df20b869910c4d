use botscope_world::Status;
use glam::{vec2, vec3};

use crate::plan::Plan;
use crate::worlds::{BRIDGE, body, find, wall_with, yard, yard_for};

#[test]
fn the_largest_rectangle_is_taken_first() {
    let level = Plan::drawn(
        "..@@@
         .....
         .....
         .....",
    )
    .bake(0.0);
    let navmesh = level.navmesh();
    let rooms: Vec<_> = navmesh.rooms().iter().map(|room| (room.min, room.max)).collect();
    assert_eq!(rooms, [(vec2(0.0, 1.0), vec2(5.0, 4.0)), (vec2(0.0, 0.0), vec2(2.0, 1.0))]);
    let doorways: Vec<_> = navmesh.doorways().iter().map(|doorway| (doorway.ends, doorway.width)).collect();
    assert_eq!(doorways, [([vec3(0.0, 0.0, 1.0), vec3(2.0, 0.0, 1.0)], 2.0)]);
    assert_eq!(navmesh.cell_count(), 17);
}

#[test]
fn a_doorway_knows_its_floor_ceiling_and_width() {
    let level = yard(&wall_with("{ width = 1.5, floor = 0.25, clearance = 2 }"));
    let at_the_wall = level.navmesh().doorways().iter().filter(|doorway| doorway.ends[0].z.abs() < 1.0);
    assert_eq!(at_the_wall.map(|doorway| doorway.width).reduce(f32::max), Some(1.5));
    let room = level.navmesh().room(level.navmesh().locate(vec3(0.0, 0.25, 0.0)).unwrap().room);
    assert_eq!(room.ceiling, 2.25);
}

#[test]
fn a_large_body_is_sent_round_a_gap_that_a_small_one_takes() {
    let wall = wall_with("{ width = 1, clearance = 3 }, { offset = 8, width = 3, clearance = 3 }");
    let length = |radius| {
        let level = yard_for(&wall, &body(radius));
        let path = find(&level, vec3(0.0, 0.0, -4.0), vec3(0.0, 0.0, 4.0));
        (path.status == Status::Complete && level.walk(&path).arrived).then(|| path.length().round())
    };
    assert_eq!([0.4, 0.6, 1.7].map(length), [Some(8.0), Some(17.0), None]);
}

#[test]
fn a_doorway_too_low_to_walk_through_is_not_on_the_navmesh() {
    let status = |clearance: f32| {
        let level = yard(&wall_with(&format!("{{ width = 2, clearance = {clearance} }}")));
        find(&level, vec3(0.0, 0.0, -4.0), vec3(0.0, 0.0, 4.0)).status
    };
    assert_eq!([1.7, 1.8].map(status), [Status::Partial, Status::Complete]);
}

#[test]
fn the_way_from_under_a_bridge_onto_it_is_by_the_stairs() {
    let level = yard(BRIDGE);
    let (under, over) = (vec3(4.0, 0.0, 0.0), vec3(4.0, 3.0, 0.0));
    let path = find(&level, under, over);
    assert_eq!(path.status, Status::Complete);
    assert!(path.points.iter().any(|point| point.x < -9.0), "{path:?}");
    assert!(level.walk(&path).arrived);
    assert!(!level.navmesh().walks_straight(under, over));
    assert!(level.navmesh().walks_straight(vec3(4.0, 0.0, -5.0), vec3(4.0, 0.0, 5.0)));
}

#[test]
fn a_team_is_spread_out_on_its_own_side_of_a_wall() {
    let spots = yard(&wall_with("")).navmesh().spread(vec3(0.0, 0.0, -1.0), 8);
    assert_eq!(spots.len(), 8);
    for (index, spot) in spots.iter().enumerate() {
        assert!(spot.z < 0.0 && spots[..index].iter().all(|other| other.distance(*spot) > 0.8), "{spots:?}");
    }
}

#[test]
fn objectives_that_cannot_be_reached_are_reported() {
    let level = yard(&format!(
        r#"spawns = {{ red = [-8, 0, -8], blue = [8, 0, -8] }}
        point = [{{ name = "near", at = [0, 0, -5] }}, {{ name = "far", at = [0, 0, 5] }}]
        resupply = [{{ name = "aloft", at = [0, 9, -5] }}]
        {}"#,
        wall_with("")
    ));
    let expected = [
        r#"point "far" at (0.0, 0.0, 5.0) cannot be reached from the red spawn or the blue spawn"#,
        r#"resupply "aloft" at (0.0, 9.0, -5.0) is not where a bot can stand"#,
    ];
    assert_eq!(level.problems(), expected);
}
