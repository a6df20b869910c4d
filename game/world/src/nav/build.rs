//! Turns rectangles of cells into rooms, and joins them with doorways.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::cells::{Cell, Cells, EAST, NONE, NORTH, SOUTH, WEST};
use super::{Doorway, Plan, Room, RoomGraph, RoomId, rectangles};
use crate::Body;
use crate::grid::HeightGrid;

/// A room is split until its floor is within this many metres of the patch between its corners.
/// That is what tells the bridge from the road beneath it.
const FLATNESS: f32 = 0.3;
/// Keeps even a point's path strictly off the walls, in metres.
const HAIR: f32 = 1.0 / 2048.0;

struct Builder<'a> {
    cells: &'a Cells,
    size: f32,
    rooms: Vec<Room>,
    /// Each room's north-east and south-west cell, where its east and south sides start.
    sides: Vec<[u32; 2]>,
    room_of: Vec<u32>,
}

impl RoomGraph {
    pub(crate) fn bake(grid: &HeightGrid, body: &Body) -> Self {
        let cells = Cells::find(grid, body);
        let room_of = vec![NONE; cells.all.len()];
        let mut builder =
            Builder { cells: &cells, size: grid.cell_size(), rooms: Vec::new(), sides: Vec::new(), room_of };
        rectangles::fill(&cells, |members, width| {
            builder.add_rooms(members, width, 0..width, 0..members.len() / width)
        });
        let mut doorways = Vec::new();
        for (room, sides) in builder.sides.iter().enumerate() {
            builder.add_doorways(room as u32, sides[0], [EAST, SOUTH], body, &mut doorways);
            builder.add_doorways(room as u32, sides[1], [SOUTH, EAST], body, &mut doorways);
        }
        Self::index(Plan {
            radius: body.radius,
            cell: grid.cell_size(),
            margin: cells.margin + HAIR,
            cell_count: cells.clear.len(),
            rooms: builder.rooms,
            doorways,
        })
    }
}

impl Builder<'_> {
    fn cell(&self, cell: u32) -> &Cell {
        &self.cells.all[cell as usize]
    }

    fn corner(&self, cell: u32) -> Vec2 {
        self.cells.origin + self.cell(cell).at.as_vec2() * self.size
    }

    fn add_rooms(&mut self, members: &[u32], width: usize, xs: Range<usize>, zs: Range<usize>) {
        let member = |x: usize, z: usize| members[z * width + x];
        let level = |x, z| self.cells.all[member(x, z) as usize].level;
        let (west, east, north, south) = (xs.start, xs.end - 1, zs.start, zs.end - 1);
        let share =
            |at: usize, range: &Range<usize>| (at - range.start) as f32 / (range.len() - 1).max(1) as f32;
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let floor = [level(west, north), level(east, north), level(west, south), level(east, south)];

        let (mut worst, mut ceiling) = ((FLATNESS, None), f32::MAX);
        for z in zs.clone() {
            let (left, right) =
                (blend(floor[0], floor[2], share(z, &zs)), blend(floor[1], floor[3], share(z, &zs)));
            for x in xs.clone() {
                let error = (level(x, z) - blend(left, right, share(x, &xs))).abs();
                if error > worst.0 {
                    worst = (error, Some((x, z)));
                }
                ceiling = ceiling.min(self.cell(member(x, z)).ceiling);
                self.room_of[member(x, z) as usize] = self.rooms.len() as u32;
            }
        }

        let Some((x, z)) = worst.1 else {
            let (min, max) = (self.corner(member(west, north)), self.corner(member(east, south)) + self.size);
            self.rooms.push(Room { min, max, floor, ceiling });
            self.sides.push([member(east, north), member(west, south)]);
            return;
        };
        let bend_along_x = (level(x, z) - blend(level(west, z), level(east, z), share(x, &xs))).abs();
        let bend_along_z = (level(x, z) - blend(level(x, north), level(x, south), share(z, &zs))).abs();
        if bend_along_x > bend_along_z {
            self.add_rooms(members, width, west..x, zs.clone());
            self.add_rooms(members, width, x..xs.end, zs);
        } else {
            self.add_rooms(members, width, xs.clone(), north..z);
            self.add_rooms(members, width, xs, z..zs.end);
        }
    }

    /// Walks along one side of a room, adding a doorway for each stretch that meets one other room.
    fn add_doorways(
        &self,
        room: u32,
        mut cell: u32,
        [out, along]: [usize; 2],
        body: &Body,
        doorways: &mut Vec<Doorway>,
    ) {
        let room_of = |cell: u32| self.room_of.get(cell as usize).copied().unwrap_or(NONE);
        let beyond = |cell| room_of(self.cells.next(cell, out));
        while room_of(cell) == room {
            let (first, other) = (cell, beyond(cell));
            let (mut last, mut ceiling) = (cell, f32::MAX);
            while room_of(cell) == room && beyond(cell) == other {
                if other != NONE {
                    ceiling = ceiling
                        .min(self.cell(cell).ceiling)
                        .min(self.cell(self.cells.next(cell, out)).ceiling);
                }
                (last, cell) = (cell, self.cells.next(cell, along));
            }
            if other != NONE {
                let end = |cell, offset: Vec2| {
                    let at = self.corner(cell) + offset * self.size;
                    Vec3::new(at.x, self.cell(cell).level, at.y)
                };
                let ends = [end(first, direction(out)), end(last, Vec2::ONE)];
                let span = (ends[1] - ends[0]).with_y(0.0).length();
                doorways.push(Doorway {
                    rooms: [RoomId(room), RoomId(other)],
                    ends,
                    ceiling,
                    width: span + 2.0 * (body.radius - self.cells.margin),
                    insets: [self.inset(first, out, along + 2), self.inset(last, out, along)],
                });
            }
        }
    }

    /// The way from a doorway's end into open space, away from the wall that it touches there.
    fn inset(&self, cell: u32, out: usize, past_the_end: usize) -> Vec2 {
        let near = self.cells.next(cell, past_the_end);
        let far = self.cells.next(self.cells.next(cell, out), past_the_end);
        match (near != NONE, far != NONE) {
            (true, false) => -direction(past_the_end) - direction(out),
            (false, true) => -direction(past_the_end) + direction(out),
            _ => -direction(past_the_end),
        }
    }
}

fn direction(heading: usize) -> Vec2 {
    match heading {
        EAST => Vec2::X,
        SOUTH => Vec2::Y,
        WEST => Vec2::NEG_X,
        NORTH => Vec2::NEG_Y,
        _ => Vec2::ZERO,
    }
}
