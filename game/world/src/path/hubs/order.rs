//! Where the hubs are, and which come first.
//!
//! Rooms are merged into ever larger districts, those with the most border in common first. The doorways
//! that stay on a border longest are the necks of the level, which the most paths pass through.

use std::cmp::Reverse;

use glam::{Vec2, Vec3Swizzles};

use crate::path::TUNING;
use crate::{Doorway, RoomGraph, RoomId};

/// A point just inside a room, beside one of its doorways.
pub(super) struct Hub {
    pub room: RoomId,
    pub at: Vec2,
    /// The number of rooms in the district that first holds both sides of its doorway. Its flood seldom
    /// leaves that district, whose border has earlier hubs.
    pub district: usize,
}

/// Every hub, the most important first.
pub(super) fn hubs_in_order(graph: &RoomGraph) -> Vec<Hub> {
    let mut districts = Districts::new(graph.rooms().len());
    let mut borders: Vec<&Doorway> = graph.doorways().iter().collect();
    let mut hubs = Vec::new();
    let mut largest = 2;
    while !borders.is_empty() {
        districts.merge_across(&borders, largest);
        let mut swallowed: Vec<_> = borders.extract_if(.., |doorway| !districts.divides(doorway)).collect();
        swallowed.sort_by(|a, b| a.width.total_cmp(&b.width));
        for doorway in swallowed {
            let room = doorway.rooms[0];
            let district = districts.sizes[districts.of(room)];
            hubs.extend(points_on(doorway).map(|at| Hub { room, at: graph.just_inside(room, at), district }));
        }
        largest += largest / 2;
    }
    hubs.reverse();
    hubs
}

/// The middle of a narrow doorway. A wider one has its ends, where paths turn, and points between them.
fn points_on(doorway: &Doorway) -> impl Iterator<Item = Vec2> {
    let [low, high] = doorway.ends.map(|end| end.xz());
    let span = low.distance(high);
    let spaced = (span / TUNING.hub_spacing).ceil() as u32;
    let gaps = if span <= TUNING.narrow { 0 } else { spaced.min(TUNING.most_gaps) };
    (0..=gaps).map(move |gap| low.lerp(high, if gaps == 0 { 0.5 } else { gap as f32 / gaps as f32 }))
}

/// Disjoint sets of rooms, each known by one of them.
struct Districts {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Districts {
    fn new(rooms: usize) -> Self {
        Self { parents: (0..rooms).collect(), sizes: vec![1; rooms] }
    }

    fn of(&self, room: RoomId) -> usize {
        self.root(room.0 as usize)
    }

    fn root(&self, mut member: usize) -> usize {
        while self.parents[member] != member {
            member = self.parents[member];
        }
        member
    }

    fn divides(&self, doorway: &Doorway) -> bool {
        self.of(doorway.rooms[0]) != self.of(doorway.rooms[1])
    }

    /// Merges neighbours into districts of up to `largest` rooms.
    fn merge_across(&mut self, borders: &[&Doorway], largest: usize) {
        let sides = |doorway: &Doorway| {
            let [a, b] = doorway.rooms.map(|room| self.of(room));
            [a.min(b), a.max(b)]
        };
        let mut crossings: Vec<_> =
            borders.iter().map(|doorway| (sides(doorway), points_on(doorway).count())).collect();
        crossings.sort_unstable();

        let mut neighbours = Vec::new();
        for border in crossings.chunk_by(|a, b| a.0 == b.0) {
            let (pair, _) = border[0];
            let hubs: usize = border.iter().map(|(_, hubs)| hubs).sum();
            let smallness: f32 = pair.iter().map(|&side| (self.sizes[side] as f32).sqrt().recip()).sum();
            neighbours.push((Reverse((hubs as f32 * smallness).to_bits()), pair));
        }
        neighbours.sort_unstable();

        for (_, pair) in neighbours {
            let [a, b] = pair.map(|side| self.root(side));
            if a != b && self.sizes[a] + self.sizes[b] <= largest {
                let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
                self.parents[small] = large;
                self.sizes[large] += self.sizes[small];
            }
        }
    }
}
