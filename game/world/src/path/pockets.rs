//! Dead ends: groups of rooms that are joined to the rest through a single room.
//!
//! A room is convex, so no shortest path leaves it and comes back. A search therefore stays out of
//! every pocket that holds neither its start nor its goal, and ragged walls are lined with pockets.

use std::ops::Range;

use crate::{RoomGraph, RoomId};

#[derive(Clone, Debug, Default)]
struct Entry {
    /// When a depth-first walk first reaches the room, from 1. A pocket is a range of these.
    order: u32,
    /// The smallest pocket that holds the room.
    pocket: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pockets(Vec<Entry>);

/// A room on the walk's stack.
struct Visit {
    room: RoomId,
    exits_tried: usize,
    /// The earliest order that it, or any room first reached through it, has a doorway to.
    earliest: u32,
}

impl Pockets {
    /// Hopcroft and Tarjan's search for cut vertices.
    pub fn new(graph: &RoomGraph) -> Self {
        let mut entries = vec![Entry::default(); graph.rooms().len()];
        // Rooms that have been reached, and whose pocket is not yet known.
        let mut unplaced: Vec<RoomId> = Vec::new();
        let (mut stack, mut reached) = (Vec::<Visit>::new(), 0);
        let mut roots = graph.room_ids().filter(|&room| graph.island(room) == room);
        loop {
            let next = match stack.last_mut() {
                Some(visit) => {
                    visit.exits_tried += 1;
                    graph.exits(visit.room).get(visit.exits_tried - 1).map(|exit| exit.to)
                }
                None => roots.next(),
            };
            let order_of = |room: RoomId| entries[room.0 as usize].order;
            let earliest = if let Some(room) = next {
                if order_of(room) == 0 {
                    reached += 1;
                    entries[room.0 as usize].order = reached;
                    unplaced.push(room);
                    stack.push(Visit { room, exits_tried: 0, earliest: reached });
                    continue;
                }
                order_of(room)
            } else {
                let Some(Visit { room, earliest, .. }) = stack.pop() else { return Self(entries) };
                if stack.last().is_none_or(|parent| earliest >= order_of(parent.room)) {
                    let pocket = order_of(room)..reached + 1;
                    let first = unplaced.partition_point(|&other| order_of(other) < pocket.start);
                    for member in unplaced.drain(first..) {
                        entries[member.0 as usize].pocket = pocket.clone();
                    }
                }
                earliest
            };
            if let Some(visit) = stack.last_mut() {
                visit.earliest = visit.earliest.min(earliest);
            }
        }
    }

    /// Whether a room may lie on the way between two others.
    #[inline]
    pub(super) fn may_lie_between(&self, room: RoomId, ends: [RoomId; 2]) -> bool {
        let pocket = &self.0[room.0 as usize].pocket;
        ends.iter().any(|end| pocket.contains(&self.0[end.0 as usize].order))
    }
}
