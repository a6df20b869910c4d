//! The points where doorways end: at a wall, or in the open where three or four rooms meet.

use std::iter;

use glam::{Vec2, Vec3Swizzles};

use super::{Exit, RoomGraph, RoomId};

/// No more rectangles than this meet at a point.
const MOST_ROOMS: usize = 4;

impl RoomGraph {
    /// The exits of a walk from `room` round one of its corners, until a wall stops it or it has gone
    /// all the way round.
    pub(crate) fn exits_round(
        &self,
        room: RoomId,
        corner: Vec2,
        is_on_left: bool,
    ) -> impl Iterator<Item = Exit> {
        let mut next = Some(room);
        let step = move || {
            let exit = *self.exits(next?).iter().find(|exit| exit.end(is_on_left) == corner)?;
            next = (exit.to != room).then_some(exit.to);
            Some(exit)
        };
        iter::from_fn(step).take(MOST_ROOMS)
    }

    /// Whether there is floor all round one end of a doorway.
    #[inline]
    pub(crate) fn is_in_the_open(&self, doorway: u32, end: Vec2) -> bool {
        let which = usize::from(self.plan.doorways[doorway as usize].ends[1].xz() == end);
        self.open_ends[doorway as usize][which]
    }

    pub(super) fn find_open_ends(&self) -> Vec<[bool; 2]> {
        let is_open = |room, corner| self.exits_round(room, corner, true).any(|exit| exit.to == room);
        self.doorways()
            .iter()
            .map(|doorway| doorway.ends.map(|end| is_open(doorway.rooms[0], end.xz())))
            .collect()
    }
}
