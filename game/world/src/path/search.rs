//! One search, by either method.

use glam::{Vec3, Vec3Swizzles};

use super::rooms::RoomSearch;
use super::tiles::TileSearch;
use super::{Path, Status};
use crate::{Navmesh, Spot};

/// Which graph to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Rooms and doorways, by their signs or else by A*, pulled taut.
    #[default]
    Rooms,
    /// Plain A* over one-metre squares in eight directions, not smoothed.
    Grid,
}

#[derive(Clone, Copy, Debug)]
struct Query {
    /// Where the body stands, perhaps just outside `start`'s room.
    from: Vec3,
    start: Spot,
    goal: Spot,
    status: Status,
}

/// One search at a time, and the memory to run the next.
#[derive(Clone, Debug, Default)]
pub struct Search {
    method: Method,
    query: Option<Query>,
    rooms: RoomSearch,
    tiles: TileSearch,
}

impl Search {
    /// Starts a search, dropping any that was under way.
    pub fn begin(&mut self, navmesh: &Navmesh, method: Method, from: Vec3, to: Vec3) {
        self.method = method;
        self.query = navmesh.locate(from).and_then(|start| {
            let (goal, status) = match navmesh.locate(to) {
                Some(goal) if navmesh.connects(start.room, goal.room) => (goal, Status::Complete),
                _ => (navmesh.nearest_reachable(to, start.room)?, Status::Partial),
            };
            Some(Query { from, start, goal, status })
        });
        match (&self.query, method) {
            (Some(query), Method::Rooms) => self.rooms.begin(navmesh, query.start, query.goal),
            (Some(query), Method::Grid) => {
                self.tiles.begin(navmesh, navmesh.tiles(), query.start, query.goal)
            }
            (None, _) => {}
        }
    }

    /// Works until the search ends or `budget` runs out, spending one unit on each node and none on
    /// following signs. Returns whether it ended, and only then writes `path`. The result does not depend on
    /// the budget.
    pub fn advance(&mut self, navmesh: &Navmesh, budget: &mut u32, path: &mut Path) -> bool {
        let ended = self.query.is_none()
            || match self.method {
                Method::Rooms => self.rooms.advance(navmesh, budget),
                Method::Grid => self.tiles.advance(navmesh.tiles(), budget),
            };
        if ended {
            self.write(navmesh, path);
        }
        ended
    }

    /// A whole search at once.
    pub fn find(&mut self, navmesh: &Navmesh, method: Method, from: Vec3, to: Vec3, path: &mut Path) {
        self.begin(navmesh, method, from, to);
        self.advance(navmesh, &mut { u32::MAX }, path);
    }

    fn write(&mut self, navmesh: &Navmesh, path: &mut Path) {
        /// More points or rooms than any path on a designed level has, so that a path grows only once.
        const ROOMY: usize = 256;
        path.points.clear();
        path.rooms.clear();
        path.points.reserve(ROOMY);
        path.rooms.reserve(ROOMY);
        path.status = self.query.map_or(Status::Failed, |query| query.status);
        let Some(Query { from, start, goal, .. }) = self.query else { return };

        path.points.push(from);
        if from.xz().distance(start.position.xz()) > 4.0 * navmesh.margin() {
            path.points.push(start.position);
        }
        match self.method {
            Method::Rooms => self.rooms.write_turns(navmesh, path),
            Method::Grid => self.tiles.write_turns(navmesh, navmesh.tiles(), path),
        }
        path.points.push(goal.position);
    }
}
