//! From a position to its room.

use glam::{Vec3, Vec3Swizzles};

use super::{RoomGraph, RoomId};
use crate::coord::{Coord, cells_in};

/// How far above or below a room's floor a point may be and still be in it, in metres.
const STOREY: f32 = 0.9;
/// A body beside a wall or on a ledge is outside every room, by up to this many radii.
const OVERHANG: f32 = 1.6;

/// A point on the navmesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub room: RoomId,
    pub position: Vec3,
}

impl RoomGraph {
    /// Where a body standing at `position` is on the navmesh; `None` when it is off it.
    pub fn locate(&self, position: Vec3) -> Option<Spot> {
        self.room_holding(position).or_else(|| {
            let reach = OVERHANG * self.plan.radius + 2.0 * self.plan.margin;
            let is_near = |spot: &Spot| {
                spot.position.xz().distance(position.xz()) <= reach
                    && (spot.position.y - position.y).abs() <= STOREY
            };
            self.closest(position, self.buckets.near(position.xz(), reach), is_near)
        })
    }

    /// Like [`Self::locate`], with no allowance for being just outside a room.
    #[inline]
    pub(crate) fn room_holding(&self, position: Vec3) -> Option<Spot> {
        let at = position.xz();
        self.buckets.at(at).iter().find_map(|&id| {
            let room = self.room(id);
            if !(room.min.x <= at.x && at.x <= room.max.x && room.min.y <= at.y && at.y <= room.max.y) {
                return None;
            }
            let floor = room.floor_at(at);
            ((floor.y - position.y).abs() <= STOREY).then_some(Spot { room: id, position: floor })
        })
    }

    /// The nearest walkable point within `reach` metres.
    pub fn nearest(&self, position: Vec3, reach: f32) -> Option<Spot> {
        let rooms = self.buckets.near(position.xz(), reach);
        self.closest(position, rooms, |spot| spot.position.distance(position) <= reach)
    }

    /// The point nearest to `position` of all that can be walked to from a room.
    pub fn nearest_reachable(&self, position: Vec3, from: RoomId) -> Option<Spot> {
        let is_reachable = |room: &RoomId| self.connects(from, *room);
        // Nearly always there is one close by, which saves trying every room.
        const CLOSE: f32 = 3.0;
        let close_by = self.buckets.near(position.xz(), CLOSE).filter(is_reachable);
        self.closest(position, close_by, |spot| spot.position.distance(position) <= CLOSE).or_else(|| {
            self.closest(position, self.room_ids().filter(is_reachable), |_| position.is_finite())
        })
    }

    fn closest(
        &self,
        position: Vec3,
        rooms: impl Iterator<Item = RoomId>,
        accept: impl Fn(&Spot) -> bool,
    ) -> Option<Spot> {
        let spots = rooms.map(|id| {
            let room = self.room(id);
            Spot { room: id, position: room.floor_at(room.clamp(position.xz(), self.plan.margin)) }
        });
        let distance = |spot: &Spot| spot.position.distance_squared(position);
        spots.filter(accept).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Whether a body can walk from one point to the other without turning.
    pub fn walks_straight(&self, from: Vec3, to: Vec3) -> bool {
        let (Some(start), Some(goal)) = (self.locate(from), self.locate(to)) else {
            return false;
        };
        let (origin, line) = (start.position.xz(), goal.position.xz() - start.position.xz());
        let mut room = start.room;
        // Each room is crossed at most once.
        for _ in self.room_ids() {
            if room == goal.room {
                return true;
            }
            let ahead = self.exits(room).iter().find(|exit| {
                let across = exit.left - exit.right;
                line.perp_dot(across) > 0.0
                    && line.perp_dot(exit.left - origin) >= 0.0
                    && line.perp_dot(exit.right - origin) <= 0.0
                    && (goal.position.xz() - exit.right).perp_dot(across) >= 0.0
            });
            let Some(exit) = ahead else { break };
            room = exit.to;
        }
        false
    }

    /// `count` points a body's width apart around `centre`, nearest first, all reachable from it.
    /// They repeat if there is no room for so many.
    pub fn spread(&self, centre: Vec3, count: usize) -> Vec<Vec3> {
        let Some(home) = self.locate(centre) else {
            return vec![centre; count];
        };
        let spacing = (3.5 * self.plan.radius).max(1.0);
        let rings = 3 + 2 * count.isqrt() as i32;
        let mut offsets: Vec<_> = cells_in(Coord::ZERO - rings, Coord::ZERO + rings).collect();
        offsets.sort_by_key(|offset| offset.x * offset.x + offset.z * offset.z);
        let spots =
            offsets.iter().filter_map(|offset| self.room_holding(home.position + offset.as_vec3() * spacing));
        let mut points: Vec<_> =
            spots.filter(|spot| self.connects(home.room, spot.room)).map(|spot| spot.position).collect();
        points.sort_by_key(|&point| !self.walks_straight(home.position, point));
        points.into_iter().cycle().take(count).collect()
    }
}
