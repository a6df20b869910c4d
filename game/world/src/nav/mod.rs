//! The navmesh: rooms that one body can cross in a straight line, joined by doorways.

mod build;
mod cells;
mod lookup;
mod rectangles;

use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::groups::Groups;
use crate::path::{Landmarks, Pockets, Tiles};
use lookup::Buckets;
pub use lookup::Spot;

/// A room's place in [`Navmesh::rooms`].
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
    floor: [f32; 4],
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
    insets: [Vec2; 2],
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
    /// From a point to the nearest part of the doorway.
    #[inline]
    pub fn distance(&self, point: Vec2) -> f32 {
        point.distance(point.max(self.left.min(self.right)).min(self.left.max(self.right)))
    }
}

/// What a baked level stores. The rest of a navmesh is derived from it on loading.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Plan {
    radius: f32,
    cell: f32,
    margin: f32,
    cell_count: usize,
    rooms: Vec<Room>,
    doorways: Vec<Doorway>,
}

/// Where one size of body can walk.
#[derive(Clone, Debug)]
pub struct Navmesh {
    plan: Plan,
    exits: Groups<Exit>,
    /// For each room, the first room of those that it can reach.
    islands: Vec<RoomId>,
    buckets: Buckets,
    landmarks: Landmarks,
    pockets: Pockets,
    tiles: OnceLock<Tiles>,
}

impl Navmesh {
    fn index(plan: Plan) -> Self {
        let exits = plan.doorways.iter().zip(0..).flat_map(|(doorway, index)| {
            let ([near, far], [low, high]) = (doorway.rooms, doorway.ends.map(|end| end.xz()));
            let (left, right) = if low.x == high.x { (high, low) } else { (low, high) };
            [
                (near.0 as usize, Exit { left, right, doorway: index, to: far }),
                (far.0 as usize, Exit { left: right, right: left, doorway: index, to: near }),
            ]
        });
        let exits = Groups::new(plan.rooms.len(), exits);
        let islands = find_islands(plan.rooms.len(), &exits);
        let buckets = Buckets::new(&plan.rooms, plan.cell);
        let mut navmesh = Self {
            plan,
            exits,
            islands,
            buckets,
            landmarks: Landmarks::default(),
            pockets: Pockets::default(),
            tiles: OnceLock::new(),
        };
        navmesh.pockets = Pockets::new(&navmesh);
        navmesh.landmarks = Landmarks::new(&navmesh);
        navmesh
    }

    pub fn rooms(&self) -> &[Room] {
        &self.plan.rooms
    }

    pub fn room(&self, room: RoomId) -> &Room {
        &self.plan.rooms[room.0 as usize]
    }

    pub fn room_ids(&self) -> impl Iterator<Item = RoomId> + Clone + use<> {
        (0..self.plan.rooms.len() as u32).map(RoomId)
    }

    pub fn doorways(&self) -> &[Doorway] {
        &self.plan.doorways
    }

    /// The number of fine cells that the rooms cover.
    pub fn cell_count(&self) -> usize {
        self.plan.cell_count
    }

    /// Whether any walk leads from one room to the other.
    pub fn connects(&self, from: RoomId, to: RoomId) -> bool {
        self.island(from) == self.island(to)
    }

    pub(crate) fn island(&self, room: RoomId) -> RoomId {
        self.islands[room.0 as usize]
    }

    #[inline]
    pub(crate) fn exits(&self, room: RoomId) -> &[Exit] {
        self.exits.get(room.0 as usize)
    }

    /// How far a path keeps from the rim of the mesh, in metres.
    pub(crate) fn margin(&self) -> f32 {
        self.plan.margin
    }

    /// Where a path turns round one end of a doorway: just clear of the wall there.
    pub(crate) fn turning_point(&self, doorway: u32, end: Vec2) -> Vec3 {
        let doorway = &self.plan.doorways[doorway as usize];
        let which = usize::from(doorway.ends[1].xz() == end);
        let inset = doorway.insets[which] * self.plan.margin;
        doorway.ends[which] + Vec3::new(inset.x, 0.0, inset.y)
    }

    pub(crate) fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    pub(crate) fn pockets(&self) -> &Pockets {
        &self.pockets
    }

    /// Built on first use: only grid searches need it.
    pub(crate) fn tiles(&self) -> &Tiles {
        self.tiles.get_or_init(|| Tiles::new(self))
    }
}

fn find_islands(rooms: usize, exits: &Groups<Exit>) -> Vec<RoomId> {
    let mut islands = vec![None; rooms];
    let mut pending = Vec::new();
    for first in 0..rooms {
        pending.push(first);
        while let Some(room) = pending.pop() {
            if islands[room].is_none() {
                islands[room] = Some(RoomId(first as u32));
                pending.extend(exits.get(room).iter().map(|exit| exit.to.0 as usize));
            }
        }
    }
    islands.into_iter().flatten().collect()
}

impl Serialize for Navmesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plan.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Navmesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plan = Plan::deserialize(deserializer)?;
        if plan
            .doorways
            .iter()
            .flat_map(|doorway| doorway.rooms)
            .any(|room| room.0 as usize >= plan.rooms.len())
        {
            return Err(serde::de::Error::custom("a doorway leads to a room that does not exist"));
        }
        Ok(Self::index(plan))
    }
}
