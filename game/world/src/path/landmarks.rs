//! Distances from a few far corners of the level, which tell a search about the walls ahead of it.
//!
//! No walk between two places is shorter than the difference of their distances from a landmark
//! (Goldberg and Harrelson's ALT). In a winding level that bound is far tighter than a straight line.

use glam::{Vec2, Vec3Swizzles};

use super::TUNING;
use super::flood::{Arrival, Flood, NearestFirst};
use crate::{RoomGraph, RoomId};

const COUNT: usize = 8;

/// The least and greatest distance from each landmark to some place, in metres.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearings {
    near: [f32; COUNT],
    far: [f32; COUNT],
}

impl Bearings {
    /// No walk between the two places is shorter.
    #[inline]
    pub fn least_walk_to(&self, other: &Self) -> f32 {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let gaps: [f32; COUNT] =
            std::array::from_fn(|k| larger(self.near[k] - other.far[k], other.near[k] - self.far[k]));
        let halved: [f32; 4] = std::array::from_fn(|k| larger(gaps[k], gaps[k + 4]));
        larger(larger(halved[0], halved[2]), larger(halved[1], halved[3]))
    }
}

/// The bearings of each doorway. Every island has landmarks of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks(Vec<Bearings>);

impl Landmarks {
    pub fn new(graph: &RoomGraph) -> Self {
        let mut islands = vec![Vec::new(); graph.rooms().len()];
        for (index, doorway) in graph.doorways().iter().enumerate() {
            islands[graph.island(doorway.rooms[0]).0 as usize].push(index);
        }
        let mut landmarks = Self(vec![Bearings::default(); graph.doorways().len()]);
        let mut flood = Flood::default();
        for doorways in islands.iter().filter(|doorways| doorways.len() >= TUNING.few_doorways) {
            // The first is the westernmost doorway, and each next is the farthest from all before it.
            for k in 0..COUNT {
                let remoteness = |&doorway: &usize| {
                    let nearest = landmarks.0[doorway].near[..k].iter().copied().reduce(f32::min);
                    nearest.unwrap_or(-graph.doorways()[doorway].ends[0].x)
                };
                let remotest = doorways.iter().max_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
                let Some(room) = remotest.map(|&doorway| graph.doorways()[doorway].rooms[0]) else { break };
                landmarks.measure(graph, k, room, doorways, &mut flood);
            }
        }
        landmarks
    }

    fn measure(&mut self, graph: &RoomGraph, k: usize, room: RoomId, doorways: &[usize], flood: &mut Flood) {
        for &doorway in doorways {
            (self.0[doorway].near[k], self.0[doorway].far[k]) = (f32::MAX, f32::MAX);
        }
        flood.reset(graph, TUNING.search_saving);
        flood.start(graph, room, graph.room(room).centre().xz(), &NearestFirst);
        while let Some((distance, index)) = flood.next() {
            let Arrival { exit, to_ends, .. } = flood.arrival(index);
            let bearings = &mut self.0[exit.doorway as usize];
            bearings.near[k] = bearings.near[k].min(distance);
            bearings.far[k] = bearings.far[k].min(to_ends[0].max(to_ends[1]));
            flood.spread(graph, index, &NearestFirst);
        }
    }

    #[inline]
    pub(super) fn of_doorway(&self, doorway: u32) -> &Bearings {
        &self.0[doorway as usize]
    }

    /// A landmark's own room has it nearer than any doorway says, which costs at most that room's size.
    pub(super) fn of_point(&self, graph: &RoomGraph, room: RoomId, point: Vec2) -> Bearings {
        let mut bearings = Bearings { near: [f32::MAX; COUNT], far: [f32::MAX; COUNT] };
        for exit in graph.exits(room) {
            let (doorway, distance) = (self.of_doorway(exit.doorway), exit.distance(point));
            let smaller = |a: f32, b: f32| if a < b { a } else { b };
            for k in 0..COUNT {
                bearings.near[k] = smaller(bearings.near[k], doorway.near[k] + distance);
                bearings.far[k] = smaller(bearings.far[k], doorway.far[k] + distance);
            }
        }
        bearings
    }
}
