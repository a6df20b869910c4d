use glam::Vec2;

use super::{Room, RoomId};
use crate::coord::{Coord, cells_in};
use crate::groups::Groups;

/// The rooms that reach into each square of a coarse grid.
#[derive(Clone, Debug)]
pub(super) struct Buckets {
    origin: Vec2,
    per_metre: f32,
    last: Coord,
    rooms: Groups<RoomId>,
}

impl Buckets {
    pub fn new(rooms: &[Room], cell: f32) -> Self {
        let origin = rooms.iter().map(|room| room.min).reduce(Vec2::min).unwrap_or_default();
        let max = rooms.iter().fold(origin, |max, room| max.max(room.max));
        let per_metre = 1.0 / (4.0 * cell).max(2.0);
        let last = Coord::floor((max - origin) * per_metre);
        let mut buckets = Self { origin, per_metre, last, rooms: Groups::new(0, std::iter::empty()) };
        let entries = rooms.iter().zip(0..).flat_map(|(room, id)| {
            buckets.covering(room.min, room.max).map(move |bucket| (bucket, RoomId(id)))
        });
        buckets.rooms = Groups::new((last + 1).area(), entries);
        buckets
    }

    #[inline]
    fn square(&self, at: Vec2) -> Coord {
        Coord::floor((at - self.origin) * self.per_metre).max(Coord::ZERO).min(self.last)
    }

    #[inline]
    fn bucket(&self, square: Coord) -> usize {
        (self.last + 1).index_of(square)
    }

    fn covering(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> + '_ {
        cells_in(self.square(min), self.square(max)).map(|square| self.bucket(square))
    }

    #[inline]
    pub fn at(&self, at: Vec2) -> &[RoomId] {
        self.rooms.get(self.bucket(self.square(at)))
    }

    pub fn near(&self, at: Vec2, reach: f32) -> impl Iterator<Item = RoomId> + '_ {
        self.covering(at - reach, at + reach).flat_map(|bucket| self.rooms.get(bucket)).copied()
    }
}
