//! A path through rooms and doorways: by their signs if it is long, and else by A*.

use glam::Vec3Swizzles;

use super::corridor::Corridor;
use super::flood::{Arrival, Flood, Guide};
use super::hubs::Shortlist;
use super::landmarks::Bearings;
use super::view::beyond;
use super::{End, Path, TUNING, funnel};
use crate::{Navmesh, RoomId, Spot};

impl End {
    fn inside(navmesh: &Navmesh, spot: Spot) -> Self {
        Self { room: spot.room, at: navmesh.just_inside(spot.room, spot.position.xz()) }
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
        as_the_crow_flies.max(view.distance_to_doorway(exit) + round_walls * TUNING.haste)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct RoomSearch {
    start: End,
    goal: End,
    bearings: Bearings,
    flood: Flood,
    ended: bool,
    shortlist: Shortlist,
    /// Doorways from the goal backwards, as far as the corridor's end.
    backwards: Vec<u32>,
    /// Reaches the goal once the search has ended.
    corridor: Corridor,
}

impl RoomSearch {
    pub fn begin(&mut self, navmesh: &Navmesh, start: Spot, goal: Spot) {
        (self.start, self.goal) = (End::inside(navmesh, start), End::inside(navmesh, goal));
        self.flood.reset(navmesh, TUNING.search_saving);
        self.corridor.reset(navmesh, start.room);
        self.backwards.clear();
        self.backwards.reserve(navmesh.doorways().len());
        self.ended = start.room == goal.room || self.follow_signs(navmesh);
        if !self.ended {
            self.bearings = navmesh.landmarks().of_point(navmesh, goal.room, self.goal.at);
            let guide =
                Towards { navmesh, start: self.start.room, goal: self.goal, bearings: &self.bearings };
            self.flood.start(navmesh, start.room, self.start.at, &guide);
        }
    }

    /// Returns whether they gave a corridor.
    fn follow_signs(&mut self, navmesh: &Navmesh) -> bool {
        let Some(hubs) = navmesh.hubs() else { return false };
        let via = hubs.best_via(self.start, self.goal, &mut self.shortlist);
        let Some(via) = via.filter(|via| via.metres >= TUNING.short_walk) else { return false };
        let [from_start, from_goal] = hubs.doorways(via);
        self.backwards.extend(from_goal);
        self.corridor.extend(navmesh, from_start);
        self.corridor.extend(navmesh, self.backwards.drain(..).rev());
        true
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
                self.backwards.extend(self.flood.trail(index));
                self.corridor.extend(navmesh, self.backwards.drain(..).rev());
            } else {
                self.flood.spread(navmesh, index, &guide);
            }
        }
        self.ended
    }

    pub fn write_turns(&mut self, navmesh: &Navmesh, path: &mut Path) {
        self.corridor.tighten(navmesh, self.start.at, self.goal.at);
        let exits = self.corridor.exits();
        path.rooms.push(self.start.room);
        path.rooms.extend(exits.iter().map(|exit| exit.to));
        funnel::touches(self.start.at, self.goal.at, exits, self.corridor.turns(), |index, end| {
            let turn = navmesh.turning_point(exits[index].doorway, end);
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
