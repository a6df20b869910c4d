//! Finds the cells that a shape touches, and how much of each column it fills.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Floor, HeightGrid};
use crate::coord::{Coord, cells_in};
use crate::solid::Solid;
use crate::surface::{Polygon, Triangle, split};

/// A shape must reach this far into a cell to touch it, so that one on a grid line stays on its side.
const GRAZE: f32 = 1e-3;

/// The solid part of one column.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub low: f32,
    pub high: f32,
    pub gradient: Vec2,
}

impl HeightGrid {
    pub(super) fn cells_under(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Coord> + use<> {
        cells_in(self.cell_at(min + GRAZE).max(Coord::ZERO), self.cell_at(max - GRAZE).min(self.cells() - 1))
    }

    pub(super) fn rasterise_solid(&self, solid: &Solid, mut emit: impl FnMut(Coord, Span)) {
        let (min, max) = solid.bounds();
        let slope = solid.gradient();
        let gradient = if solid.standable { slope } else { Floor::SHEER };
        for cell in self.cells_under(min.xz(), max.xz()) {
            let centre = self.centre(cell);
            if solid.overlaps(centre, self.cell / 2.0 - GRAZE) {
                let high = self.highest_on_plane(solid.top[0], slope, cell).clamp(min.y, max.y);
                emit(cell, Span { low: min.y, high, gradient });
            }
        }
    }

    fn highest_on_plane(&self, point: Vec3, gradient: Vec2, cell: Coord) -> f32 {
        point.y + gradient.dot(self.centre(cell) - point.xz()) + self.rise_to_corner(gradient)
    }

    pub(super) fn rasterise_triangle(&self, triangle: &Triangle, mut emit: impl FnMut(Coord, Span)) {
        let normal = triangle.area_normal();
        let slope = -normal.xz() / normal.y;
        let is_gentle = slope.length_squared() <= 4.0;
        let gradient = if is_gentle && normal.y > 0.0 { slope } else { Floor::SHEER };
        let (min, max) = triangle.bounds();
        let mut rest = Polygon::from_slice(&triangle.corners);
        for z in self.lines_crossed(min.z, max.z, 1) {
            let row;
            (row, rest) = split(&rest, 2, self.origin.y + (z + 1) as f32 * self.cell + GRAZE / 2.0);
            let Some((min, max)) = bounds(&row) else { continue };
            let mut rest_of_row = row;
            for x in self.lines_crossed(min.x, max.x, 0) {
                let cell = Coord::new(x, z);
                // A gentle plane gives the heights directly. Only a steep one is worth clipping.
                let (low, high) = if is_gentle {
                    let high = self.highest_on_plane(triangle.corners[0], slope, cell);
                    ((high - 2.0 * self.rise_to_corner(slope)).clamp(min.y, max.y), high.clamp(min.y, max.y))
                } else {
                    let piece;
                    (piece, rest_of_row) =
                        split(&rest_of_row, 0, self.origin.x + (x + 1) as f32 * self.cell + GRAZE / 2.0);
                    let Some((min, max)) = bounds(&piece) else { continue };
                    (min.y, max.y)
                };
                emit(cell, Span { low, high, gradient });
            }
        }
    }

    /// The rows or columns from `min` to `max`. A wall exactly on a grid line still gets one.
    fn lines_crossed(&self, min: f32, max: f32, axis: usize) -> std::ops::Range<i32> {
        let line = |at: f32| {
            let cell = self.cell_at(Vec2::splat(at));
            [cell.x, cell.z][axis]
        };
        let first = line(min + GRAZE / 4.0);
        let lines = [self.cells().x, self.cells().z][axis];
        first.max(0)..(line(max - GRAZE).max(first) + 1).min(lines)
    }
}

fn bounds(polygon: &[Vec3]) -> Option<(Vec3, Vec3)> {
    let first = *polygon.first()?;
    Some(polygon.iter().fold((first, first), |(min, max), &corner| (min.min(corner), max.max(corner))))
}
