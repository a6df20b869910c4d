//! Finds the floors: the gaps between everything solid in each column.

use super::raster::Span;
use super::{BARE, BLOCK, BURIED, Column, FINE, Floor, HeightGrid, SKY};
use crate::coord::{Coord, cells_in};
use crate::scene::Scene;

/// A gap lower than this, in metres, counts as solid.
pub(super) const CRACK: f32 = 0.25;
/// Of tops this close in height, the gentlest gives the slope: a stair's tread, not its riser.
/// It is just over the highest step, because a riser may share its cell with only the tread below.
const SAME_TOP: f32 = 0.46;

impl HeightGrid {
    pub(crate) fn build(scene: &Scene) -> Self {
        let mut grid = Self {
            origin: scene.origin,
            cell: scene.cell / FINE as f32,
            size: scene.cells,
            terrain: scene.terrain.clone(),
            blocks: vec![BARE; scene.cells.area()],
            columns: Vec::new(),
            floors: Vec::new(),
        };
        for &cell in &scene.buried {
            grid.blocks[scene.cells.index_of(cell)] = BURIED;
        }
        let mut pile = Pile { blocks: grid.blocks.clone(), latest: Vec::new(), spans: Vec::new() };
        for solid in scene.solids.iter().filter(|solid| solid.collides) {
            grid.rasterise_solid(solid, |cell, span| pile.add(grid.address(cell), span));
        }
        for triangle in &scene.mesh {
            grid.rasterise_triangle(triangle, |cell, span| pile.add(grid.address(cell), span));
        }

        let mut spans = Vec::new();
        for (block, first) in cells_in(Coord::ZERO, grid.size - 1).zip(&pile.blocks) {
            if matches!(*first, BARE | BURIED) {
                continue;
            }
            for (within, cell) in cells_in(block * FINE, block * FINE + (FINE - 1)).enumerate() {
                spans.clear();
                spans.extend(pile.column(*first as usize + within));
                if !spans.is_empty() {
                    grid.find_floors(cell, &mut spans);
                }
            }
        }
        for floor in &scene.floors {
            grid.set_floor(floor);
        }
        grid
    }

    fn find_floors(&mut self, cell: Coord, spans: &mut Vec<Span>) {
        let ground = self.terrain_floor(cell);
        spans.extend(ground.map(|floor| Span { low: -SKY, high: floor.level, gradient: floor.gradient }));
        spans.sort_by(|a, b| a.low.total_cmp(&b.low));

        let first = self.floors.len();
        let mut rest = spans.as_slice();
        let mut top = -SKY;
        while let Some(lowest) = rest.first() {
            top = lowest.high;
            let mut joined = 1;
            while let Some(span) = rest.get(joined).filter(|span| span.low < top + CRACK) {
                top = top.max(span.high);
                joined += 1;
            }
            let gradient = slope_of(&rest[..joined], top);
            rest = &rest[joined..];
            self.floors.push(Floor {
                level: top,
                ceiling: rest.first().map_or(SKY, |span| span.low),
                gradient,
            });
        }
        if self.floors[first..] == *ground.as_slice() {
            self.floors.truncate(first);
        } else {
            *self.column_mut(cell) =
                Column { first: first as u32, count: (self.floors.len() - first) as u32, top };
        }
    }

    pub(super) fn column_mut(&mut self, cell: Coord) -> &mut Column {
        let (block, within) = self.address(cell);
        if let marker @ (BARE | BURIED) = self.blocks[block] {
            self.blocks[block] = self.columns.len() as u32;
            self.columns.extend([if marker == BARE { Column::BARE } else { Column::BURIED }; BLOCK]);
        }
        &mut self.columns[self.blocks[block] as usize + within]
    }
}

/// The slope of the highest gentle top near `top`, or else of the highest of all.
fn slope_of(spans: &[Span], top: f32) -> glam::Vec2 {
    let rank = |span: &Span| span.high + if span.gradient.length_squared() <= 1.001 { SAME_TOP } else { 0.0 };
    let best = spans.iter().max_by(|a, b| rank(a).total_cmp(&rank(b)));
    best.filter(|span| span.high >= top - SAME_TOP).map_or(Floor::SHEER, |span| span.gradient)
}

/// Spans as they arrive, in a linked list for each column.
struct Pile {
    blocks: Vec<u32>,
    latest: Vec<u32>,
    /// Each with the one before it in its column.
    spans: Vec<(Span, u32)>,
}

impl Pile {
    fn add(&mut self, (block, within): (usize, usize), span: Span) {
        if self.blocks[block] == BURIED {
            return;
        }
        if self.blocks[block] == BARE {
            self.blocks[block] = self.latest.len() as u32;
            self.latest.extend([BARE; BLOCK]);
        }
        let latest = &mut self.latest[self.blocks[block] as usize + within];
        self.spans.push((span, std::mem::replace(latest, self.spans.len() as u32)));
    }

    fn column(&self, column: usize) -> impl Iterator<Item = Span> + '_ {
        let entry = |index: u32| self.spans.get(index as usize);
        std::iter::successors(entry(self.latest[column]), move |(_, earlier)| entry(*earlier))
            .map(|(span, _)| *span)
    }
}
