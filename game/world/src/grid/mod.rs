//! What bodies collide with: the terrain, and a sparse finer grid wherever something differs from it.

mod build;
mod edit;
mod raster;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::coord::{Coord, cells_in};
use crate::terrain::Terrain;

/// Fine cells along one side of a terrain cell.
pub(crate) const FINE: i32 = 4;
const BLOCK: usize = (FINE * FINE) as usize;
/// Marks a terrain cell with no block, and a column that is bare terrain.
const BARE: u32 = u32::MAX;
/// Marks a terrain cell that is solid through and through.
const BURIED: u32 = u32::MAX - 1;
/// The ceiling of a floor under the open sky. Its negative is the level of a hole's floor.
pub(crate) const SKY: f32 = 1.0e6;

/// A level that can be stood on, and the free space above it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Floor {
    /// Its highest point within the cell.
    pub level: f32,
    pub ceiling: f32,
    /// The rise per metre along x and z.
    pub gradient: Vec2,
}

impl Floor {
    /// The gradient of a top that nothing can stand on.
    pub const SHEER: Vec2 = Vec2::new(1000.0, 0.0);

    #[inline]
    pub fn is_steeper_than(&self, gradient: f32) -> bool {
        self.gradient.length_squared() > gradient * gradient + 1e-3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Column {
    /// Where its floors start, lowest first; or `BARE`.
    first: u32,
    count: u32,
    /// The highest solid point.
    top: f32,
}

impl Column {
    const BARE: Self = Self { first: BARE, count: 0, top: 0.0 };
    const BURIED: Self = Self { first: 0, count: 0, top: SKY };
}

/// The floors of one fine cell, lowest first.
pub(crate) enum Floors<'a> {
    Terrain(Floor),
    Stored(&'a [Floor]),
}

impl std::ops::Deref for Floors<'_> {
    type Target = [Floor];

    #[inline]
    fn deref(&self) -> &[Floor] {
        match self {
            Self::Terrain(floor) => std::slice::from_ref(floor),
            Self::Stored(floors) => floors,
        }
    }
}

/// One floor of a cell that differs from the terrain, for drawing the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridFloor {
    /// The middle of the cell, at the floor's level.
    pub centre: Vec3,
    /// The free height above it; `None` under the open sky.
    pub clearance: Option<f32>,
    /// The highest solid point of the whole cell.
    pub top: f32,
}

/// The floors of every fine cell. Only those that differ from the terrain are stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeightGrid {
    origin: Vec2,
    cell: f32,
    /// Terrain cells along x and z.
    size: Coord,
    /// An imported mesh has none: where it has no floor, the world ends.
    terrain: Option<Terrain>,
    /// For each terrain cell, where its columns start; or `BARE` or `BURIED`.
    blocks: Vec<u32>,
    columns: Vec<Column>,
    floors: Vec<Floor>,
}

impl HeightGrid {
    /// The side of a fine cell, in metres. A terrain cell is four times as wide.
    pub fn cell_size(&self) -> f32 {
        self.cell
    }

    /// The number of terrain cells.
    pub fn terrain_cells(&self) -> usize {
        self.size.area()
    }

    /// Every stored floor.
    pub fn stored_floors(&self) -> impl Iterator<Item = GridFloor> + '_ {
        let columns =
            cells_in(Coord::ZERO, self.cells() - 1).filter_map(|cell| Some((cell, self.column(cell)?)));
        columns.flat_map(move |(cell, column)| {
            let at = self.centre(cell);
            self.stored(column).iter().filter(|floor| floor.level > -SKY).map(move |floor| GridFloor {
                centre: Vec3::new(at.x, floor.level, at.y),
                clearance: (floor.ceiling < SKY).then_some(floor.ceiling - floor.level),
                top: column.top,
            })
        })
    }

    /// The height of the highest floor at or below a point.
    pub fn floor_below(&self, point: Vec3) -> Option<f32> {
        let floors = self.floors(self.cell_at(point.xz()));
        let heights = floors.iter().map(|floor| self.height_on(floor, point.xz()));
        heights.rev().find(|&height| height <= point.y && height > -SKY)
    }

    pub(crate) fn origin(&self) -> Vec2 {
        self.origin
    }

    /// Fine cells along x and z.
    pub(crate) fn cells(&self) -> Coord {
        self.size * FINE
    }

    #[inline]
    pub(crate) fn cell_at(&self, at: Vec2) -> Coord {
        Coord::floor((at - self.origin) / self.cell)
    }

    #[inline]
    pub(crate) fn centre(&self, cell: Coord) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell
    }

    #[inline]
    fn contains(&self, cell: Coord) -> bool {
        self.cells().holds(cell)
    }

    /// The terrain cell that holds a fine cell, and the fine cell's place in its block.
    #[inline]
    fn address(&self, cell: Coord) -> (usize, usize) {
        let (x, z, fine) = (cell.x as usize, cell.z as usize, FINE as usize);
        (z / fine * self.size.x as usize + x / fine, z % fine * fine + x % fine)
    }

    #[inline]
    fn column(&self, cell: Coord) -> Option<&Column> {
        let (block, within) = self.address(cell);
        match self.blocks[block] {
            BARE => None,
            BURIED => Some(&Column::BURIED),
            first => Some(&self.columns[first as usize + within]).filter(|column| column.first != BARE),
        }
    }

    #[inline]
    fn stored(&self, column: &Column) -> &[Floor] {
        &self.floors[column.first as usize..][..column.count as usize]
    }

    /// A cell outside the level has none.
    #[inline]
    pub(crate) fn floors(&self, cell: Coord) -> Floors<'_> {
        if !self.contains(cell) {
            return Floors::Stored(&[]);
        }
        match self.column(cell) {
            Some(column) => Floors::Stored(self.stored(column)),
            None => self.terrain_floor(cell).map_or(Floors::Stored(&[]), Floors::Terrain),
        }
    }

    #[inline]
    fn terrain_floor(&self, cell: Coord) -> Option<Floor> {
        let (height, gradient) = self.terrain.as_ref()?.sample(self.centre(cell));
        Some(Floor { level: height + self.rise_to_corner(gradient), ceiling: SKY, gradient })
    }

    /// How much higher a plane is at a cell's highest corner than at its middle.
    #[inline]
    fn rise_to_corner(&self, gradient: Vec2) -> f32 {
        (gradient.x.abs() + gradient.y.abs()) * self.cell / 2.0
    }

    /// The exact height of a floor at a point in its cell, so that a slope is not a staircase.
    pub(crate) fn height_on(&self, floor: &Floor, at: Vec2) -> f32 {
        if floor.is_steeper_than(1.0) {
            return floor.level;
        }
        floor.level - self.rise_to_corner(floor.gradient)
            + floor.gradient.dot(at - self.centre(self.cell_at(at)))
    }

    /// Whether every cell from `min` to `max` is bare terrain no steeper than `gradient`.
    pub(crate) fn is_open_ground(&self, min: Coord, max: Coord, gradient: f32) -> bool {
        let is_gentle = |cell| self.terrain_floor(cell).is_some_and(|floor| !floor.is_steeper_than(gradient));
        self.contains(min)
            && self.contains(max)
            && cells_in(min / FINE, max / FINE).all(|block| {
                let first = block * FINE;
                // One fine cell from each of the terrain cell's two triangles.
                self.blocks[self.address(first).0] == BARE
                    && is_gentle(first + Coord::X)
                    && is_gentle(first + Coord::Z)
            })
    }

    /// Whether every index that a file supplied is in range.
    pub(crate) fn is_whole(&self) -> bool {
        let holds =
            |first: u32, count: usize, length: usize| first == BARE || first as usize + count <= length;
        self.cell > 0.0
            && self.size.area() > 0
            && self.blocks.len() == self.size.area()
            && self.terrain.as_ref().is_none_or(Terrain::is_whole)
            && self.blocks.iter().all(|&first| first == BURIED || holds(first, BLOCK, self.columns.len()))
            && self.columns.iter().all(|column| holds(column.first, column.count as usize, self.floors.len()))
    }
}
