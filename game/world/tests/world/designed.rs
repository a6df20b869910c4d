//! The built-in levels, and seeded property tests on them.

use std::sync::LazyLock;

use botscope_world::{
    Body, CoverKind, Level, LocationId, Method, Path, Region, Search, Stance, Status, source::LevelSource,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::worlds::{TICK, anywhere, assert_near};

static LEVELS: LazyLock<Vec<Level>> =
    LazyLock::new(|| LevelSource::designed_names().map(|name| Level::open(name).unwrap()).collect());

fn walk_planned_paths(method: Method, count: usize) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut search, mut path) = (Search::default(), Path::default());
    for level in LEVELS.iter() {
        for _ in 0..count.div_ceil(LEVELS.len()) {
            let (start, goal) = (anywhere(level, &mut random), anywhere(level, &mut random));
            search.find(level.navmesh(), method, start, goal, &mut path);
            let walk = level.walk(&path);
            assert!(
                path.status == Status::Complete && walk.arrived,
                "{}: {walk:?} on {path:?}",
                level.name()
            );
            assert_near(walk.end, goal, 0.5);
        }
    }
}

#[test]
fn ten_thousand_planned_paths_all_arrive() {
    walk_planned_paths(Method::Rooms, 10_000);
}

#[test]
fn grid_paths_all_arrive() {
    walk_planned_paths(Method::Grid, 600);
}

#[test]
fn characters_pushed_about_never_leave_the_world() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for name in LevelSource::designed_names() {
        // Water and awnings stop the rays that judge the moves, and are meant to stop no one.
        let mut source = LevelSource::designed(name).unwrap();
        source.structures.retain(|structure| structure.collides);
        let level = &Level::bake(&source, &Body::default()).unwrap();
        for _ in 0..300 {
            let mut stance = Stance::standing_at(anywhere(level, &mut random));
            for _ in 0..20 {
                let speed = [1.0, 5.0, 40.0, 2000.0][random.random_range(0..4)];
                let velocity = Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU)) * speed;
                let crouch = random.random_bool(0.3);
                for _ in 0..if speed > 100.0 { 1 } else { 20 } {
                    let before = stance;
                    stance = level.step(level.body(), before, velocity, crouch, TICK).stance;
                    let is_inside = stance.position.xz().abs().max_element() < 64.0;
                    let is_over_a_floor =
                        level.grid().floor_below(stance.position + Vec3::Y * 0.01).is_some();
                    // Judged by the triangles, which know nothing of the grid. A long move may turn a corner.
                    let waist = |stance: Stance| stance.position + Vec3::Y * 0.8;
                    let met_nothing = speed > 5.0 || level.sees(waist(before), waist(stance));
                    assert!(
                        is_inside && is_over_a_floor && met_nothing,
                        "{}: {before:?} to {stance:?}",
                        level.name()
                    );
                }
            }
        }
    }
}

#[test]
fn every_baked_route_is_complete_and_can_be_walked() {
    for level in LEVELS.iter() {
        let places = level.locations().all().count();
        assert_eq!((level.routes().len(), level.problems()), (places * (places - 1), vec![]));
        for route in level.routes() {
            assert!(route.path.status == Status::Complete && level.walk(&route.path).arrived, "{route:?}");
        }
    }
}

#[test]
fn both_teams_walk_as_far_to_their_objectives_and_cannot_see_each_others_spawn() {
    for level in LEVELS.iter() {
        let [red, blue] = [0, 1].map(|team| {
            let routes = level.routes().iter().filter(|route| route.from == LocationId::Spawn(team));
            let mut lengths: Vec<_> = routes.map(|route| route.path.length()).collect();
            lengths.sort_by(f32::total_cmp);
            lengths
        });
        let is_fair = red.iter().zip(&blue).all(|(red, blue)| (red / blue - 1.0).abs() < 0.015);
        assert!(is_fair, "{}: {red:?} against {blue:?}", level.name());
        let [red, blue] = level.locations().spawns.map(|spawn| spawn + Vec3::Y * 1.65);
        assert!(!level.sees(red, blue));
    }
}

#[test]
fn each_level_has_a_few_hundred_rooms_both_kinds_of_cover_and_a_region_for_every_place() {
    for level in LEVELS.iter() {
        assert_eq!(level.grid().terrain_cells(), 128 * 128);
        assert!((200..600).contains(&level.navmesh().rooms().len()), "{}", level.name());
        for kind in [CoverKind::Low, CoverKind::Corner] {
            assert!(level.cover().iter().filter(|spot| spot.kind == kind).count() > 50);
        }
        for (place, at) in level.locations().all() {
            let mut regions = level.locations().regions.iter().map(Region::bounds);
            assert!(regions.any(|(min, max)| at.clamp(min, max) == at), "{}: {place:?}", level.name());
        }
    }
}
