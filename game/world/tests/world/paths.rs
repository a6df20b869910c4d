use std::f32::consts::TAU;

use botscope_world::{Method, Path, Search, Status};
use glam::{Vec2, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plan::Plan;
use crate::worlds::{anywhere, assert_near, find, find_by};

const HOOK: &str = "
    .....@..
    .@@@.@..
    ...@.@..
    ...@.@..";

fn cell(x: i32, z: i32) -> Vec3 {
    vec3(x as f32 + 0.5, 0.0, z as f32 + 0.5)
}

#[test]
fn a_path_is_pulled_taut_round_corners() {
    let path = find(&Plan::drawn(HOOK).bake(0.0), cell(2, 3), cell(4, 3));
    let corners = [cell(2, 3), vec3(1.0, 0.0, 2.0), vec3(1.0, 0.0, 1.0), vec3(4.0, 0.0, 1.0), cell(4, 3)];
    assert_eq!((path.status, path.points.len()), (Status::Complete, corners.len()), "{path:?}");
    for (point, corner) in path.points.iter().zip(corners) {
        assert_near(*point, corner, 0.001);
    }
}

#[test]
fn a_hairpin_turn_hugs_the_wall_in_both_directions() {
    let level = Plan::drawn("....... ....... ....... ...@... ...@...").bake(0.0);
    for (from, to) in [(cell(2, 4), cell(4, 4)), (cell(4, 4), cell(2, 4))] {
        let length = find(&level, from, to).length();
        assert!((length - (1.0 + 2.0 * 0.5_f32.hypot(1.5))).abs() < 0.01, "{length} m from {from}");
    }
}

#[test]
fn a_goal_out_of_reach_gives_a_partial_path_that_ends_nearest_to_it() {
    let level = Plan::drawn(HOOK).bake(0.0);
    for method in [Method::Rooms, Method::Grid] {
        let path = find_by(&level, method, cell(2, 3), cell(7, 2));
        assert_eq!(path.status, Status::Partial);
        assert_near(*path.points.last().unwrap(), vec3(5.0, 0.0, 2.5), 0.001);
    }
}

#[test]
fn a_start_off_the_navmesh_fails() {
    let level = Plan::drawn(HOOK).bake(0.0);
    for start in [cell(2, 1), cell(-40, 3), cell(0, 0).with_y(5.0), Vec3::NAN, Vec3::splat(1e30)] {
        assert_eq!(find(&level, start, cell(0, 0)), Path::default());
    }
    assert_eq!(Path::default().status, Status::Failed);
}

#[test]
fn walls_that_touch_at_a_corner_leave_no_way_between_them() {
    let level = Plan::drawn(".@ @.").bake(0.0);
    assert_eq!(find(&level, cell(0, 0), cell(1, 1)).status, Status::Partial);
}

#[test]
fn grid_search_moves_in_eight_directions() {
    let level = Plan::drawn("...... ...... ......").bake(0.0);
    let path = find_by(&level, Method::Grid, cell(0, 0), cell(5, 2));
    assert!((path.length() - (3.0 + 2.0 * 2_f32.sqrt())).abs() < 1e-4, "{path:?}");
}

#[test]
fn a_search_spread_over_many_ticks_finds_the_same_path() {
    let level = Plan::drawn(HOOK).bake(0.0);
    for method in [Method::Rooms, Method::Grid] {
        let (mut search, mut path, mut ticks) = (Search::default(), Path::default(), 1);
        search.begin(level.navmesh(), method, cell(2, 3), cell(4, 3));
        while !search.advance(level.navmesh(), &mut 1, &mut path) {
            ticks += 1;
        }
        assert!(ticks > 2);
        assert_eq!(path, find_by(&level, method, cell(2, 3), cell(4, 3)));
    }
}

/// Blocks of many sizes, with any two that touch only at a corner joined.
fn scattered_blocks(random: &mut ChaCha8Rng, size: usize, blocks: usize, longest: usize) -> Plan {
    let mut rows = vec![vec!['.'; size]; size];
    for _ in 0..blocks {
        let [x, z] = [(); 2].map(|()| random.random_range(0..size));
        let [width, depth] = [(); 2].map(|()| random.random_range(1..=longest));
        for row in rows.iter_mut().skip(z).take(depth) {
            row[x..size.min(x + width)].fill('@');
        }
    }
    let is_pinch = |rows: &[Vec<char>], x: usize, z: usize| {
        rows[z][x] == rows[z - 1][x - 1] && rows[z - 1][x] == rows[z][x - 1] && rows[z][x] != rows[z][x - 1]
    };
    let corners = || (1..size).flat_map(|z| (1..size).map(move |x| (x, z)));
    while let Some((x, z)) = corners().find(|&(x, z)| is_pinch(&rows, x, z)) {
        rows[z][x - 1..=x].fill('@');
    }
    Plan::drawn(&rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect::<String>())
}

#[test]
fn paths_on_random_maps_cross_no_wall_and_are_nearly_the_shortest() {
    const SIZE: i32 = 40;
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for (blocks, longest) in [(140, 1), (70, 3), (25, 7), (10, 14)] {
        let mut ratios = Vec::new();
        for _ in 0..4 {
            let plan = scattered_blocks(&mut random, SIZE as usize, blocks, longest);
            let level = plan.bake(0.0);
            let cells = std::iter::repeat_with(|| [(); 2].map(|()| random.random_range(0..SIZE)));
            let open: Vec<_> =
                cells.filter(|&[x, z]| plan.is_open(x, z)).take(16).map(|[x, z]| cell(x, z)).collect();
            for pair in open.windows(2).filter(|pair| pair[0] != pair[1]) {
                let (path, shortest) = (find(&level, pair[0], pair[1]), plan.shortest(pair[0], pair[1]));
                assert_eq!(path.status == Status::Complete, shortest.is_some(), "{path:?}\n{}", plan.file());
                for path in [&path, &find_by(&level, Method::Grid, pair[0], pair[1])] {
                    assert!(plan.allows(path) && level.walk(path).arrived, "{path:?}\n{}", plan.file());
                }
                ratios.extend(shortest.map(|shortest| path.length() / shortest));
            }
        }
        let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
        assert!((0.9999..1.01).contains(&mean), "with {blocks} blocks paths average {mean} of the shortest");
    }
}

fn turns_only_at_walls(plan: &Plan, path: &Path) -> bool {
    path.points[1..path.points.len() - 1].iter().all(|turn| {
        let beside = [(-0.01, -0.01), (-0.01, 0.01), (0.01, -0.01), (0.01, 0.01)];
        beside.iter().any(|(x, z)| !plan.is_open((turn.x + x).floor() as i32, (turn.z + z).floor() as i32))
    })
}

#[test]
fn a_ragged_hall_is_crossed_in_a_straight_line_wherever_its_rooms_meet() {
    const RADIUS: i32 = 40;
    let symbol =
        |x: i32, z: i32| if (x - RADIUS).pow(2) + (z - RADIUS).pow(2) < RADIUS.pow(2) { '.' } else { '@' };
    let rows = (0..2 * RADIUS).map(|z| (0..2 * RADIUS).map(|x| symbol(x, z)).collect::<String>() + "\n");
    let level = Plan::drawn(&rows.collect::<String>()).bake(0.0);
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let mut near_the_wall = || {
        let at = Vec2::from_angle(random.random_range(0.0..TAU)) * (RADIUS - 2) as f32 + RADIUS as f32 + 0.5;
        vec3(at.x, 0.0, at.y)
    };
    for _ in 0..300 {
        let (from, to) = (near_the_wall(), near_the_wall());
        let path = find(&level, from, to);
        assert!(path.length() < from.distance(to) + 0.001, "{path:?}");
    }
}

#[test]
fn a_long_path_follows_signs_with_no_search_and_is_as_short() {
    const SIZE: i32 = 60;
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let plan = scattered_blocks(&mut random, SIZE as usize, 120, 4);
    let level = plan.bake(0.0);
    let (mut search, mut path, mut ratios) = (Search::default(), Path::default(), Vec::new());
    while ratios.len() < 30 {
        let (from, to) = (anywhere(&level, &mut random), anywhere(&level, &mut random));
        if from.distance(to) < 15.0 {
            continue;
        }
        search.begin(level.navmesh(), Method::Rooms, from, to);
        assert!(search.advance(level.navmesh(), &mut 0, &mut path), "from {from} to {to}");
        assert!(plan.allows(&path) && turns_only_at_walls(&plan, &path), "{path:?}\n{}", plan.file());
        assert_eq!(path, find(&level, from, to), "an earlier search has left a trace");
        ratios.push(path.length() / plan.shortest(from, to).unwrap());
    }
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    assert!(mean < 1.003 && ratios.iter().all(|&ratio| ratio < 1.05), "{ratios:?}");
}

#[test]
fn a_level_too_large_for_signs_is_searched() {
    const SIZE: usize = 256;
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut rows = vec![vec!['.'; SIZE]; SIZE];
    for row in rows.iter_mut().skip(1).step_by(2) {
        for pillar in row.iter_mut().skip(1).step_by(2) {
            *pillar = if random.random_bool(0.5) { '@' } else { '.' };
        }
    }
    let plan = Plan::drawn(&rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect::<String>());
    let (level, from, to) = (plan.bake(0.0), cell(2, 40), cell(250, 200));
    let (mut search, mut path) = (Search::default(), Path::default());
    search.begin(level.navmesh(), Method::Rooms, from, to);
    assert!(!search.advance(level.navmesh(), &mut 10, &mut path));
    assert!(search.advance(level.navmesh(), &mut { u32::MAX }, &mut path));
    assert!(level.walk(&path).arrived && path.length() < 1.03 * from.distance(to), "{path:?}");
}
