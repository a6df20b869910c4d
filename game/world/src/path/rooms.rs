//! A* over doorways.
//!
//! Measuring between doorways' midpoints picks the wrong corridor wherever rooms are large. So each
//! node carries the taut line that reaches it: the last corner turned, and the view from there.

use glam::{Vec2, Vec3Swizzles};

use super::frontier::Frontier;
use super::{Path, funnel};
use crate::nav::Exit;
use crate::{Navmesh, Spot};

const START: u32 = u32::MAX;

/// The view through a doorway from the last corner that the path turned.
#[derive(Clone, Copy, Debug, Default)]
struct View {
    corner: Vec2,
    /// Metres from the start to `corner`.
    walked: f32,
    /// The doorway ends that bound the view.
    left: Vec2,
    right: Vec2,
}

impl View {
    #[inline]
    fn is_left_of(&self, limit: Vec2, point: Vec2) -> bool {
        (limit - self.corner).perp_dot(point - self.corner) > 0.0
    }

    #[inline]
    fn turn_at(&mut self, corner: Vec2) {
        self.walked += self.corner.distance(corner);
        self.corner = corner;
    }

    /// The view through `next`, an exit of the room that `entered` leads into.
    #[inline]
    fn through(mut self, entered: &Exit, next: &Exit) -> Self {
        if self.is_left_of(self.left, next.right) {
            self.turn_at(self.left);
            if self.is_left_of(entered.left, next.right) {
                self.turn_at(entered.left);
            }
            (self.left, self.right) = (entered.left, next.right);
        } else if self.is_left_of(next.left, self.right) {
            self.turn_at(self.right);
            if self.is_left_of(next.left, entered.right) {
                self.turn_at(entered.right);
            }
            (self.left, self.right) = (next.left, entered.right);
        }
        if !self.is_left_of(self.left, next.left) {
            self.left = next.left;
        }
        if !self.is_left_of(next.right, self.right) {
            self.right = next.right;
        }
        self
    }

    /// Metres from the start to a point beyond the doorway, if nothing else is in the way.
    #[inline]
    fn distance_to(mut self, point: Vec2) -> f32 {
        if self.is_left_of(self.left, point) {
            self.turn_at(self.left);
        } else if self.is_left_of(point, self.right) {
            self.turn_at(self.right);
        }
        self.walked + self.corner.distance(point)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Way {
    view: View,
    exit: Exit,
    /// The doorway before, or `START`.
    previous: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RoomSearch {
    start: Spot,
    goal: Spot,
    frontier: Frontier<Way>,
    /// The doorway into the goal's room, once the search has ended.
    last: Option<u32>,
    corridor: Vec<Exit>,
}

impl RoomSearch {
    pub fn begin(&mut self, navmesh: &Navmesh, start: Spot, goal: Spot) {
        // From a point exactly on a doorway, left and right have no meaning.
        let inside = |spot: Spot| {
            let room = navmesh.room(spot.room);
            Spot {
                position: room.floor_at(room.clamp(spot.position.xz(), navmesh.margin().min(1e-3))),
                ..spot
            }
        };
        (self.start, self.goal) = (inside(start), inside(goal));
        self.frontier.reset(navmesh.doorways().len());
        self.corridor.clear();
        self.corridor.reserve(navmesh.doorways().len());
        self.last = (start.room == goal.room).then_some(START);
        if self.last.is_none() {
            for exit in navmesh.exits(start.room) {
                let view = View {
                    corner: self.start.position.xz(),
                    walked: 0.0,
                    left: exit.left,
                    right: exit.right,
                };
                self.offer(Way { view, exit: *exit, previous: START });
            }
        }
    }

    pub fn advance(&mut self, navmesh: &Navmesh, budget: &mut u32) -> bool {
        while self.last.is_none() && *budget > 0 {
            *budget -= 1;
            let Some((doorway, _)) = self.frontier.pop() else {
                unreachable!("the goal is on the start's island");
            };
            let Way { view, exit: entered, .. } = *self.frontier.way(doorway);
            if entered.to == self.goal.room {
                self.last = Some(doorway);
                break;
            }
            for exit in navmesh.exits(entered.to) {
                let is_dead_end = exit.to != self.goal.room && navmesh.exits(exit.to).len() == 1;
                if self.frontier.cost(exit.doorway) >= 0.0 && !is_dead_end {
                    self.offer(Way { view: view.through(&entered, exit), exit: *exit, previous: doorway });
                }
            }
        }
        self.last.is_some()
    }

    #[inline]
    fn offer(&mut self, way: Way) {
        let estimate = way.view.distance_to(beyond(&way.exit, self.goal.position.xz()));
        if estimate < self.frontier.cost(way.exit.doorway) {
            self.frontier.push(way.exit.doorway, estimate, estimate, way);
        }
    }

    pub fn write_turns(&mut self, navmesh: &Navmesh, path: &mut Path) {
        self.corridor.clear();
        let mut doorway = self.last.unwrap_or(START);
        while doorway != START {
            let way = self.frontier.way(doorway);
            self.corridor.push(way.exit);
            doorway = way.previous;
        }
        self.corridor.reverse();
        path.rooms.push(self.start.room);
        path.rooms.extend(self.corridor.iter().map(|exit| exit.to));
        funnel::pull_taut(
            self.start.position.xz(),
            self.goal.position.xz(),
            &self.corridor,
            |doorway, end| {
                path.points.push(navmesh.turning_point(doorway, end));
            },
        );
    }
}

/// A point mirrored, if need be, to the far side of a doorway: to get there by way of the doorway
/// is the same distance.
#[inline]
fn beyond(exit: &Exit, point: Vec2) -> Vec2 {
    let (left, right) = (exit.left, exit.right);
    if left.x == right.x {
        point.with_x(left.x + (point.x - left.x).copysign(left.y - right.y))
    } else {
        point.with_y(left.y + (point.y - left.y).copysign(right.x - left.x))
    }
}
