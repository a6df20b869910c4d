//! The refused cell edges around a body, which its round side slides along.

use glam::Vec2;
use smallvec::SmallVec;

use super::crossing::{Footing, Obstacle, cross};
use crate::Body;
use crate::coord::Coord;
use crate::grid::HeightGrid;

/// A cell edge that the body may not cross.
pub(super) struct Wall {
    min: Vec2,
    max: Vec2,
    pub obstacle: Obstacle,
}

/// Stays on the stack for any body and cell size in ordinary use.
#[derive(Default)]
pub(super) struct Walls(SmallVec<[Wall; 64]>);

impl Walls {
    /// Walks outwards from the body's cell, one quadrant at a time. Following the floor from cell
    /// to cell is what tells a staircase, which rises within the body's radius, from a wall.
    pub fn around(
        grid: &HeightGrid,
        body: &Body,
        height: f32,
        at: Vec2,
        footing: Footing,
        reach: f32,
    ) -> Self {
        let mut walls = Self::default();
        let (home, min, max) = (grid.cell_at(at), grid.cell_at(at - reach), grid.cell_at(at + reach));
        if grid.is_open_ground(min, max, body.max_gradient) {
            return walls;
        }
        let half = grid.cell_size() / 2.0;
        for (sign_x, sign_z) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let columns = if sign_x > 0 { max.x - home.x } else { home.x - min.x };
            let rows = if sign_z > 0 { max.z - home.z } else { home.z - min.z };
            // Holds this row up to the current cell, and the row before from there on.
            let mut reached: SmallVec<[Option<Footing>; 16]> =
                smallvec::smallvec![None; columns as usize + 1];
            reached[0] = Some(footing);
            for row in 0..=rows {
                for column in i32::from(row == 0)..=columns {
                    let cell = home + Coord::new(column * sign_x, row * sign_z);
                    let beside = if column > 0 { reached[column as usize - 1] } else { None };
                    let behind = reached[column as usize].take();
                    if beside.is_none() && behind.is_none() {
                        continue;
                    }
                    let floors = grid.floors(cell);
                    for (from, heading) in [(beside, Coord::new(sign_x, 0)), (behind, Coord::new(0, sign_z))]
                    {
                        let Some(from) = from else { continue };
                        match cross(body, height, from, &floors) {
                            Ok(floor) => reached[column as usize] = Some(from.onto(&floors[floor], body)),
                            Err(obstacle) => {
                                let middle = grid.centre(cell) - heading.as_vec2() * half;
                                let along = heading.perp().as_vec2().abs() * half;
                                walls.0.push(Wall { min: middle - along, max: middle + along, obstacle });
                            }
                        }
                    }
                }
            }
        }
        walls
    }

    /// The wall that a circle overlaps most, with the way out of it and the depth.
    pub fn deepest(&self, centre: Vec2, radius: f32) -> Option<(&Wall, Vec2, f32)> {
        let offsets = self.0.iter().map(|wall| (wall, centre - centre.clamp(wall.min, wall.max)));
        let (wall, away) = offsets.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))?;
        let depth = radius - away.length();
        (depth > 0.0).then(|| (wall, away.normalize_or_zero(), depth))
    }
}
