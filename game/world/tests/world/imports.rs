use botscope_world::{Body, LocationId, Status};
use glam::{Quat, Vec3, vec3};

use crate::plan::Plan;
use crate::worlds::{body, find, open_as, refusal};

/// A floor, then `steps` treads and risers up to a landing, all turned about the y axis.
fn staircase(rise: f32, steps: u8, turn: Quat) -> String {
    let mut profile = vec![(-6.0, 0.0)];
    for step in (0..steps).map(f32::from) {
        profile.extend([(0.3 * step, rise * step), (0.3 * step, rise * (step + 1.0))]);
    }
    profile.push((9.0, rise * f32::from(steps)));
    let quad = |edge: &[(f32, f32)]| {
        let corners = [(edge[0], -1.0), (edge[0], 1.0), (edge[1], 1.0), (edge[1], -1.0)];
        let vertices = corners.map(|((x, y), z)| turn * vec3(x, y, z));
        vertices.map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).concat() + "f -4 -3 -2 -1\n"
    };
    profile.windows(2).map(quad).collect()
}

#[test]
fn a_meshs_stairs_are_walked_at_any_angle_unless_their_steps_are_too_high() {
    for degrees in [0.0, 17.0, 45.0, 90.0, 200.0_f32] {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        for (rise, status) in [(0.18, Status::Complete), (0.35, Status::Complete), (0.5, Status::Partial)] {
            let level = open_as("stairs.obj", staircase(rise, 8, turn), &body(0.4)).unwrap();
            let (foot, landing) = (turn * vec3(-4.0, 0.0, 0.0), turn * vec3(7.0, 8.0 * rise, 0.0));
            for path in [find(&level, foot, landing), find(&level, landing, foot)] {
                assert_eq!(path.status, status, "steps of {rise} m at {degrees} degrees");
                assert!(level.walk(&path).arrived, "steps of {rise} m at {degrees} degrees: {path:?}");
            }
        }
    }
}

#[test]
fn a_mesh_in_the_wrong_units_or_on_its_side_is_explained() {
    let floor = |size: f32| format!("v 0 0 0\nv 0 0 {size}\nv {size} 0 0\nf 1 2 3\n");
    assert!(refusal("huge.obj", floor(9000.0)).ends_with("export it in metres"));
    let z_up = refusal("up.obj", "v 0 0 0\nv 20 0 0\nv 0 20 0\nf 1 2 3\n");
    assert!(z_up.contains("can stand nowhere") && z_up.contains("y up"), "{z_up}");
}

#[test]
fn spawns_and_objectives_are_placed_apart_fairly_and_within_reach() {
    let rows = (0..30).map(|z| if z % 10 < 6 { "..........@@........." } else { "....................." });
    let level = Plan::drawn(&rows.map(|row| format!("{row}{row}@..\n")).collect::<String>()).bake(0.4);
    let places = level.locations();
    assert_eq!((places.points.len(), places.resupply.len(), level.problems()), (3, 2, vec![]));
    let spots: Vec<Vec3> = places.all().map(|(_, at)| at).collect();
    for (index, spot) in spots.iter().enumerate() {
        assert!(spots[..index].iter().all(|other| other.distance(*spot) > 4.0), "{places:?}");
    }
    let [red, blue] = [0, 1].map(|team| {
        (0..3)
            .map(|point| level.route(LocationId::Spawn(team), LocationId::Point(point)).unwrap().length())
            .sum::<f32>()
    });
    assert!((red / blue - 1.0).abs() < 0.15, "red walks {red} m and blue {blue} m");
}

#[test]
fn the_smallest_map_bakes() {
    for radius in [0.0, 0.4] {
        assert_eq!(Plan::drawn(".").bake(radius).navmesh().rooms().len(), 1);
    }
}

#[test]
fn a_map_saved_on_windows_reads_the_same() {
    let plan = Plan::drawn("G.T .S. W@O");
    let windows = format!("\u{feff}{}", plan.file().replace('\n', "\r\n"));
    assert_eq!(open_as("PLAN.MAP", windows, &body(0.0)).unwrap().navmesh().cell_count(), 5);
}

#[test]
fn a_bad_map_gets_its_line_and_cause() {
    let good = Plan::drawn("... .@. ...").file();
    for (from, to, message) in [
        (".@.", ".#.", "line 6: column 2 holds '#', which is none of . G S @ O T W"),
        (".@.", ".@", "line 6: the row has 2 cells, but the width is 3"),
        ("height 3", "height 4", "line 7: the map ends after 3 rows, but its height is 4"),
        ("height 3", "height 2", "line 7: there are more rows than the height, 2"),
        ("width 3", "width many", "line 3: the width must be from 1 to 2048, not \"many\""),
    ] {
        assert_eq!(refusal("bad.map", good.replace(from, to)), format!("bad.map {message}"));
    }
}

#[test]
fn a_path_rounds_the_corner_of_a_mesh_little_more_than_a_radius_from_it() {
    // An L of floor, whose inner corner is at (4, 4).
    let mesh = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 4 0 9\nv 0 0 9\nv 9 0 4\nv 9 0 0\n\
        f 1 2 3 4\nf 2 6 5 3\nf 4 3 7 8\n";
    let level = open_as("ell.obj", mesh, &Body::default()).unwrap();
    let path = find(&level, vec3(3.0, 0.0, 8.0), vec3(8.0, 0.0, 3.0));
    let walk = level.walk(&path);
    assert!(walk.arrived && walk.refusal.is_none(), "{walk:?}");
    let to_corner = |point: &Vec3| point.distance(vec3(4.0, 0.0, 4.0));
    let clearance = path.points.iter().map(to_corner).fold(f32::MAX, f32::min);
    assert!((0.4..0.5).contains(&clearance), "{clearance} m on {path:?}");
}
