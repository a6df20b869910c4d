//! The places where a body can stand, linked wherever it can walk both ways.

use glam::Vec2;

use crate::Body;
use crate::coord::Coord;
use crate::grid::{Floor, HeightGrid, SKY};
use crate::movement::{Footing, ROUNDING, cross};

pub(super) const NONE: u32 = u32::MAX;
pub(super) const EAST: usize = 0;
pub(super) const SOUTH: usize = 1;
pub(super) const WEST: usize = 2;
pub(super) const NORTH: usize = 3;

pub(super) struct Cell {
    pub at: Coord,
    pub level: f32,
    pub ceiling: f32,
    /// The cell reached in each direction, or `NONE`.
    pub next: [u32; 4],
}

/// Cells in rows of rising z. One column may hold several, a floor above a floor.
pub(super) struct Cells {
    pub all: Vec<Cell>,
    /// The cells with room for the body's whole width. Only these are linked.
    pub clear: Vec<u32>,
    /// The corner of cell (0, 0).
    pub origin: Vec2,
    /// How far inside a clear cell the body's centre must stay to touch nothing.
    pub margin: f32,
}

/// The floors of one row of the grid, and the cell made of each.
#[derive(Default)]
struct Row {
    ends: Vec<usize>,
    floors: Vec<Floor>,
    cells: Vec<u32>,
}

impl Row {
    fn column(&self, x: usize) -> (&[Floor], &[u32]) {
        let range = self.ends[x]..self.ends[x + 1];
        (&self.floors[range.clone()], &self.cells[range])
    }
}

impl Cells {
    pub fn find(grid: &HeightGrid, body: &Body) -> Self {
        let mut cells = Self { all: Vec::new(), clear: Vec::new(), origin: grid.origin(), margin: 0.0 };
        let (mut row, mut previous) = (Row::default(), Row::default());
        for z in 0..grid.cells().z {
            cells.read_row(grid, body, z, &mut row);
            for x in 0..grid.cells().x as usize {
                if row.ends[x] == row.ends[x + 1] {
                    continue;
                }
                if x > 0 {
                    cells.link(body, row.column(x - 1), row.column(x), EAST);
                }
                if z > 0 {
                    cells.link(body, previous.column(x), row.column(x), SOUTH);
                }
            }
            std::mem::swap(&mut row, &mut previous);
        }
        cells.erode(body.radius, grid.cell_size());
        cells
    }

    fn read_row(&mut self, grid: &HeightGrid, body: &Body, z: i32, row: &mut Row) {
        row.ends.clear();
        row.floors.clear();
        row.cells.clear();
        row.ends.push(0);
        for x in 0..grid.cells().x {
            let at = Coord::new(x, z);
            for floor in grid.floors(at).iter() {
                let fits = floor.ceiling - floor.level >= body.height - ROUNDING;
                let holds = floor.level > -SKY && !floor.is_steeper_than(body.max_gradient);
                row.floors.push(*floor);
                row.cells.push(if fits && holds { self.all.len() as u32 } else { NONE });
                if fits && holds {
                    self.all.push(Cell { at, level: floor.level, ceiling: floor.ceiling, next: [NONE; 4] });
                }
            }
            row.ends.push(row.floors.len());
        }
    }

    #[inline]
    fn link(&mut self, body: &Body, from: (&[Floor], &[u32]), to: (&[Floor], &[u32]), heading: usize) {
        let walk = |floor: &Floor, ahead: &[Floor]| cross(body, body.height, Footing::on(floor), ahead).ok();
        for (here, &cell) in from.1.iter().enumerate().filter(|(_, cell)| **cell != NONE) {
            if let Some(there) = walk(&from.0[here], to.0)
                && to.1[there] != NONE
                && walk(&to.0[there], from.0) == Some(here)
            {
                self.all[cell as usize].next[heading] = to.1[there];
                self.all[to.1[there] as usize].next[heading + 2] = cell;
            }
        }
    }

    #[inline]
    pub fn next(&self, cell: u32, heading: usize) -> u32 {
        self.all.get(cell as usize).map_or(NONE, |cell| cell.next[heading])
    }

    /// Keeps the cells whose every point is a radius from any wall or ledge.
    ///
    /// A wall always ends at grid corners, so it is enough that each corner within the radius is
    /// *open*: its four cells link in a ring. When the body spans an even number of cells the result
    /// is shifted by half a cell, which is what lets a 0.8 m body through a 1 m doorway.
    fn erode(&mut self, radius: f32, size: f32) {
        let reach = (radius / size * (1.0 - Footprint::GIVE) - 1e-4).max(0.0);
        let corners = (2.0 * reach).ceil() as usize;
        self.margin = (radius - corners as f32 * size / 2.0).max(0.0);
        let footprint = Footprint::new(reach, corners, self.margin / size);
        if corners % 2 == 1 {
            self.origin += size / 2.0;
        }
        let count = self.all.len() as u32;
        if corners == 0 {
            self.clear = (0..count).collect();
            return;
        }

        // How many open corners lie in a row to the west and to the east, from each cell's south-east one.
        let mut runs = vec![[0_u8; 2]; self.all.len()];
        let run =
            |runs: &[[u8; 2]], cell: u32, side: usize| runs.get(cell as usize).map_or(0, |run| run[side]);
        for cell in 0..count {
            let across = self.next(self.next(cell, EAST), SOUTH);
            if across != NONE && across == self.next(self.next(cell, SOUTH), EAST) {
                runs[cell as usize][0] = run(&runs, self.next(cell, WEST), 0).saturating_add(1);
            }
        }
        for cell in (0..count).rev() {
            if runs[cell as usize][0] > 0 {
                runs[cell as usize][1] = run(&runs, self.next(cell, EAST), 1).saturating_add(1);
            }
        }
        let has_room = |cell: u32| {
            let half_fits = |mut cell: u32, heading: usize, rows: &[[u8; 2]]| {
                rows.iter().all(|&[west, east]| {
                    let fits = run(&runs, cell, 0) >= west && run(&runs, cell, 1) >= east;
                    cell = self.next(cell, heading);
                    fits
                })
            };
            half_fits(cell, SOUTH, &footprint.south)
                && half_fits(self.next(cell, NORTH), NORTH, &footprint.north)
        };
        let is_clear: Vec<bool> = (0..count).map(has_room).collect();
        self.clear = (0..count).filter(|&cell| is_clear[cell as usize]).collect();
        for &cell in &self.clear {
            for next in &mut self.all[cell as usize].next {
                if is_clear.get(*next as usize) == Some(&false) {
                    *next = NONE;
                }
            }
        }
    }
}

/// The grid corners that a body anywhere in one cell can touch.
struct Footprint {
    /// The runs of open corners needed to the west and east in each row, from the cell's own southwards.
    south: Vec<[u8; 2]>,
    /// The same from the row before, northwards.
    north: Vec<[u8; 2]>,
}

impl Footprint {
    /// The share of its radius by which a body may overlap a wall at the very rim of the mesh.
    /// Paths keep that far in from the rim.
    const GIVE: f32 = 1.0 / 16.0;

    /// `reach` is the radius and `margin` the paths' margin, both in cells. It is `corners` wide.
    fn new(reach: f32, corners: usize, margin: f32) -> Self {
        let middle = if corners % 2 == 1 { 0.0 } else { -0.5 };
        let gap = |offset: i32| ((offset as f32 - middle).abs() - 0.5).max(0.0);
        // The margin counts towards a wall that lies aslant. That rounds the mesh off at a wall's corner, where
        // whole cells would keep a path much more than a radius away.
        let distance =
            |gaps: Vec2| if gaps.min_element() > 0.0 { (gaps + margin).length() } else { gaps.length() };
        let row = |z: i32| {
            let touched = |sign: i32| {
                (0..255).take_while(|x| distance(Vec2::new(gap(x * sign), gap(z))) < reach).count() as u8
            };
            (gap(z) < reach).then(|| [touched(-1), touched(1)])
        };
        Self { south: (0..).map_while(row).collect(), north: (1..).map_while(|z| row(-z)).collect() }
    }
}
