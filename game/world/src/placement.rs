//! Chooses spawns and objectives for a level that has none, as fairly as its shape allows.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use crate::scene::Scene;
use crate::source::Spawns;
use crate::{Location, Locations, Method, Navmesh, Path, Region, RoomId, Search};

/// A match uses about this many square metres of a larger level, so that the teams meet.
const ARENA: f32 = 6000.0;
const CANDIDATES: usize = 40;
/// Places keep this far from a room's sides when they can, in metres.
const ELBOW_ROOM: f32 = 2.0;

struct Candidate {
    at: Vec3,
    /// The walk from each spawn, in metres.
    walks: [f32; 2],
}

/// The scene's own places, with any that it lacks filled in. The navmesh has at least one room.
pub(crate) fn place(scene: &Scene, navmesh: &Navmesh) -> Locations {
    let (mut search, mut path) = (Search::default(), Path::default());
    let mut walk = |from, to| {
        search.find(navmesh, Method::Rooms, from, to, &mut path);
        path.length()
    };
    let given = scene.spawns.map(Spawns::both);
    let home = given
        .and_then(|[red, _]| navmesh.locate(red))
        .map_or_else(|| largest_room(navmesh), |spot| spot.room);
    let spots = sample(navmesh, &arena(navmesh, home));
    let spawns = given.unwrap_or_else(|| {
        let mut farthest = |from| best(spots.iter().map(|&at| (at, -walk(from, at)))).unwrap_or(from);
        let red = farthest(spots[0]);
        [red, farthest(red)]
    });

    let mut places = Locations {
        spawns,
        points: scene.points.clone(),
        resupply: scene.resupply.clone(),
        regions: scene.regions.clone(),
    };
    if places.points.is_empty() || places.resupply.is_empty() {
        let span = walk(spawns[0], spawns[1]);
        let candidates: Vec<_> =
            spots.iter().map(|&at| Candidate { at, walks: spawns.map(|spawn| walk(spawn, at)) }).collect();
        add_objectives(&mut places, &candidates, span);
    }
    if places.regions.is_empty() {
        places.regions = regions_around(&places);
    }
    places
}

/// One point halfway, and for each team a point and a resupply as far from it as the other's are.
fn add_objectives(places: &mut Locations, candidates: &[Candidate], span: f32) {
    let mut taken: Vec<_> = places.all().map(|(_, at)| at).collect();
    let mut pick = |name: &str, [red, blue]: [f32; 2]| {
        let cost = |candidate: &Candidate| {
            let [from_red, from_blue] = candidate.walks;
            let unfair = ((from_red - from_blue) - (red - blue)).abs();
            let nearest = taken.iter().map(|at| at.distance(candidate.at)).fold(f32::MAX, f32::min);
            unfair
                + 0.25 * ((from_red + from_blue) - (red + blue)).abs()
                + 4.0 * (span / 5.0 - nearest).max(0.0)
        };
        let chosen =
            best(candidates.iter().map(|candidate| (candidate, cost(candidate)))).unwrap_or(&candidates[0]);
        taken.push(chosen.at);
        (Location { name: name.into(), at: chosen.at }, [chosen.walks[1], chosen.walks[0]])
    };
    if places.points.is_empty() {
        let (middle, _) = pick("B", [0.5 * span; 2]);
        let (near_red, mirrored) = pick("A", [0.35 * span, 0.8 * span]);
        places.points = vec![near_red, middle, pick("C", mirrored).0];
    }
    if places.resupply.is_empty() {
        let (near_red, mirrored) = pick("red depot", [0.25 * span, 0.85 * span]);
        places.resupply = vec![near_red, pick("blue depot", mirrored).0];
    }
}

fn regions_around(places: &Locations) -> Vec<Region> {
    let region = |name: String, at: Vec3| Region { name, at: at - Vec3::Y, size: Vec3::new(16.0, 4.0, 16.0) };
    let spawns =
        ["red spawn", "blue spawn"].into_iter().zip(places.spawns).map(|(name, at)| region(name.into(), at));
    let points = places.points.iter().map(|point| region(format!("point {}", point.name), point.at));
    spawns
        .chain(points)
        .chain(places.resupply.iter().map(|depot| region(depot.name.clone(), depot.at)))
        .collect()
}

/// The largest room of the largest island.
fn largest_room(navmesh: &Navmesh) -> RoomId {
    let mut areas = vec![0.0; navmesh.rooms().len()];
    for room in navmesh.room_ids() {
        areas[navmesh.island(room).0 as usize] += navmesh.room(room).area();
    }
    let island = best(navmesh.room_ids().zip(areas.iter().map(|area| -area))).unwrap_or_default();
    let rooms = navmesh.room_ids().filter(|&room| navmesh.island(room) == island);
    best(rooms.map(|room| (room, -navmesh.room(room).area()))).unwrap_or_default()
}

/// The rooms nearest to `home`, counted in doorways, up to the size of an arena.
fn arena(navmesh: &Navmesh, home: RoomId) -> Vec<RoomId> {
    let mut seen = vec![false; navmesh.rooms().len()];
    let (mut rooms, mut area, mut pending) = (Vec::new(), 0.0, VecDeque::from([home]));
    while let Some(room) = pending.pop_front().filter(|_| area < ARENA) {
        if !std::mem::replace(&mut seen[room.0 as usize], true) {
            rooms.push(room);
            area += navmesh.room(room).area();
            pending.extend(navmesh.exits(room).iter().map(|exit| exit.to));
        }
    }
    rooms
}

/// Points spread evenly over the rooms, favouring those with space to fight in.
fn sample(navmesh: &Navmesh, rooms: &[RoomId]) -> Vec<Vec3> {
    /// Steps of the R2 sequence, which covers a square without clumps.
    const STRIDE: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
    let weight = |&id: &RoomId| {
        let room = navmesh.room(id);
        room.area() * ((room.max - room.min).min_element() / (2.0 * ELBOW_ROOM)).min(1.0)
    };
    let share = rooms.iter().map(weight).sum::<f32>() / CANDIDATES as f32;
    let (mut spots, mut passed) = (Vec::new(), 0.0);
    for id in rooms {
        let room = navmesh.room(*id);
        passed += weight(id);
        while (spots.len() as f32 + 0.5) * share < passed {
            let within = (STRIDE * spots.len() as f32 + 0.5).fract();
            spots.push(room.floor_at(room.clamp(room.min + (room.max - room.min) * within, ELBOW_ROOM)));
        }
    }
    spots
}

/// The first of the cheapest.
fn best<T>(costs: impl Iterator<Item = (T, f32)>) -> Option<T> {
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}
