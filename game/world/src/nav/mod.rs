//! Rooms that one body can cross in a straight line, joined by doorways.

mod buckets;
mod build;
mod cells;
mod corners;
mod lookup;
mod rectangles;
mod room;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::groups::Groups;
use buckets::Buckets;
pub use lookup::Spot;
pub(crate) use room::Exit;
pub use room::{Doorway, Room, RoomId};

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

/// The rooms and doorways that one size of body can use.
#[derive(Clone, Debug)]
pub struct RoomGraph {
    plan: Plan,
    exits: Groups<Exit>,
    /// For each room, the first room of those that it can reach.
    islands: Vec<RoomId>,
    buckets: Buckets,
    /// For each end of each doorway, whether there is floor all round it.
    open_ends: Vec<[bool; 2]>,
}

impl RoomGraph {
    fn index(plan: Plan) -> Self {
        let exits = plan.doorways.iter().zip(0..).flat_map(|(doorway, index)| {
            let [near, far] = doorway.rooms;
            [
                (near.0 as usize, doorway.exit_into(far, index)),
                (far.0 as usize, doorway.exit_into(near, index)),
            ]
        });
        let exits = Groups::new(plan.rooms.len(), exits);
        let islands = find_islands(plan.rooms.len(), &exits);
        let buckets = Buckets::new(&plan.rooms, plan.cell);
        let graph = Self { plan, exits, islands, buckets, open_ends: Vec::new() };
        Self { open_ends: graph.find_open_ends(), ..graph }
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

    /// The way out of a room by one of its doorways.
    #[inline]
    pub(crate) fn exit(&self, from: RoomId, index: u32) -> Exit {
        let doorway = &self.plan.doorways[index as usize];
        doorway.exit_into(doorway.rooms[usize::from(doorway.rooms[0] == from)], index)
    }

    /// The nearest point strictly inside a room: from a point on a doorway, left and right have no meaning.
    pub(crate) fn just_inside(&self, room: RoomId, at: Vec2) -> Vec2 {
        self.room(room).clamp(at, self.margin().min(1e-3))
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

impl Serialize for RoomGraph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plan.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RoomGraph {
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
