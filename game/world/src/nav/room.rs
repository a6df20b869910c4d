//! Rooms, and the doorways between them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A room's place in [`RoomGraph::rooms`](super::RoomGraph::rooms).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u32);

/// A rectangle anywhere in which the body's centre may be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// The least x and z.
    pub min: Vec2,
    /// The greatest x and z.
    pub max: Vec2,
    /// The floor's level at the corners: north-west, north-east, south-west, south-east.
    pub(super) floor: [f32; 4],
    /// The level of its lowest ceiling; a million under the open sky.
    pub ceiling: f32,
}

impl Room {
    /// The point of the floor at an x and z, to within 0.3 m of its true height.
    pub fn floor_at(&self, at: Vec2) -> Vec3 {
        let share = ((at - self.min) / (self.max - self.min)).clamp(Vec2::ZERO, Vec2::ONE);
        let [north_west, north_east, south_west, south_east] = self.floor;
        let north = north_west + (north_east - north_west) * share.x;
        let south = south_west + (south_east - south_west) * share.x;
        Vec3::new(at.x, north + (south - north) * share.y, at.y)
    }

    /// Its outline, anticlockwise from above.
    pub fn corners(&self) -> [Vec3; 4] {
        [self.min, self.min.with_y(self.max.y), self.max, self.max.with_y(self.min.y)]
            .map(|at| self.floor_at(at))
    }

    pub fn centre(&self) -> Vec3 {
        self.floor_at(self.min.midpoint(self.max))
    }

    /// Square metres, seen from above.
    pub fn area(&self) -> f32 {
        (self.max - self.min).element_product()
    }

    /// The nearest x and z that is at least `margin` inside, or in the middle of a narrower room.
    pub(crate) fn clamp(&self, at: Vec2, margin: f32) -> Vec2 {
        let middle = self.min.midpoint(self.max);
        at.max((self.min + margin).min(middle)).min((self.max - margin).max(middle))
    }
}

/// Where two rooms touch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doorway {
    /// The room to the west or north, then the other.
    pub rooms: [RoomId; 2],
    /// At floor level, the lesser x or z first.
    pub ends: [Vec3; 2],
    /// The level of its lowest ceiling; a million under the open sky.
    pub ceiling: f32,
    /// Metres known to be clear: the span open to the body's centre, and the body itself.
    pub width: f32,
    /// The way from each end away from the wall that it touches.
    pub(super) insets: [Vec2; 2],
}

impl Doorway {
    /// The exit into one of its two rooms. `index` is its own place among the doorways.
    #[inline]
    pub(crate) fn exit_into(&self, to: RoomId, index: u32) -> Exit {
        let [low, high] = self.ends.map(|end| end.xz());
        let (left, right) =
            if (low.x == high.x) == (to == self.rooms[1]) { (high, low) } else { (low, high) };
        Exit { left, right, doorway: index, to }
    }
}

/// A doorway as seen by someone leaving a room. Left and right are those of `Vec2::perp`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exit {
    pub left: Vec2,
    pub right: Vec2,
    pub doorway: u32,
    pub to: RoomId,
}

impl Exit {
    #[inline]
    pub fn end(&self, is_left: bool) -> Vec2 {
        if is_left { self.left } else { self.right }
    }

    /// The lesser x or z first.
    #[inline]
    pub fn ends(&self) -> [Vec2; 2] {
        [self.left.min(self.right), self.left.max(self.right)]
    }

    /// From a point to the nearest part of the doorway.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        let [low, high] = self.ends();
        point.distance(point.max(low).min(high))
    }
}
