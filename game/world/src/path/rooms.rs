//! A* over rooms and doorways.

use glam::{Vec2, Vec3Swizzles};

use super::flood::{Arrival, Flood, Guide};
use super::landmarks::Bearings;
use super::view::beyond;
use super::{Path, funnel};
use crate::nav::Exit;
use crate::{Navmesh, RoomId, Spot};

/// Overrates the landmarks' bound a little, so that the search follows one of many nearly equal ways
/// instead of trying them all.
const HASTE: f32 = 1.025;

/// One end of a search.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    room: RoomId,
    at: Vec2,
}

impl End {
    /// Strictly inside its room: from a point on a doorway, left and right have no meaning.
    fn inside(navmesh: &Navmesh, spot: Spot) -> Self {
        Self {
            room: spot.room,
            at: navmesh.room(spot.room).clamp(spot.position.xz(), navmesh.margin().min(1e-3)),
        }
    }
}

struct Towards<'a> {
    navmesh: &'a Navmesh,
    start: RoomId,
    goal: End,
    bearings: &'a Bearings,
}

impl Guide for Towards<'_> {
    #[inline]
    fn allows(&self, room: RoomId) -> bool {
        self.navmesh.pockets().may_lie_between(room, [self.start, self.goal.room])
    }

    #[inline]
    fn ends_at(&self, room: RoomId) -> bool {
        room == self.goal.room
    }

    #[inline]
    fn rank(&self, Arrival { view, exit, .. }: &Arrival) -> f32 {
        let as_the_crow_flies = view.distance_to(beyond(exit, self.goal.at));
        if self.ends_at(exit.to) {
            return as_the_crow_flies;
        }
        let round_walls = self.navmesh.landmarks().of_doorway(exit.doorway).least_walk_to(self.bearings);
        as_the_crow_flies.max(view.distance_to_doorway(exit) + round_walls * HASTE)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RoomSearch {
    start: End,
    goal: End,
    bearings: Bearings,
    flood: Flood,
    ended: bool,
    /// The exits to take, once the search has ended.
    corridor: Vec<Exit>,
}

impl RoomSearch {
    pub fn begin(&mut self, navmesh: &Navmesh, start: Spot, goal: Spot) {
        (self.start, self.goal) = (End::inside(navmesh, start), End::inside(navmesh, goal));
        self.flood.reset(navmesh);
        self.corridor.clear();
        self.corridor.reserve(navmesh.doorways().len());
        self.ended = start.room == goal.room;
        if !self.ended {
            self.bearings = navmesh.landmarks().of_point(navmesh, goal.room, self.goal.at);
            let guide =
                Towards { navmesh, start: self.start.room, goal: self.goal, bearings: &self.bearings };
            self.flood.start(navmesh, start.room, self.start.at, &guide);
        }
    }

    pub fn advance(&mut self, navmesh: &Navmesh, budget: &mut u32) -> bool {
        let guide = Towards { navmesh, start: self.start.room, goal: self.goal, bearings: &self.bearings };
        while !self.ended && *budget > 0 {
            *budget -= 1;
            let Some((_, index)) = self.flood.next() else {
                unreachable!("the goal is on the start's island");
            };
            self.ended = guide.ends_at(self.flood.arrival(index).exit.to);
            if self.ended {
                self.corridor.extend(self.flood.trail(index));
                self.corridor.reverse();
            } else {
                self.flood.spread(navmesh, index, &guide);
            }
        }
        self.ended
    }

    pub fn write_turns(&self, navmesh: &Navmesh, path: &mut Path) {
        path.rooms.push(self.start.room);
        path.rooms.extend(self.corridor.iter().map(|exit| exit.to));
        funnel::pull_taut(self.start.at, self.goal.at, &self.corridor, |index, end| {
            let turn = navmesh.turning_point(self.corridor[index].doorway, end);
            let previous = path.points.last().map_or(self.start.at, |point| point.xz());
            if previous == turn.xz() {
                return;
            }
            // A leg between two doorways in one side of a room would scrape the wall between them.
            let room = navmesh.room(path.rooms[index]);
            let middle = previous.midpoint(turn.xz());
            let is_on_rim = middle.cmpeq(room.min).any() || middle.cmpeq(room.max).any();
            if is_on_rim && room.clamp(middle, 0.0) == middle {
                path.points.push(room.floor_at(room.clamp(middle, navmesh.margin())));
            }
            path.points.push(turn);
        });
    }
}
