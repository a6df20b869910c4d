//! Changes to a finished grid: floors set by hand, and alterations made after baking.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::build::CRACK;
use super::{Column, Floor, HeightGrid, SKY};
use crate::coord::Coord;
use crate::solid::Solid;
use crate::source::HandFloor;

impl HeightGrid {
    pub(super) fn set_floor(&mut self, hand: &HandFloor) {
        let new = Floor { level: hand.at.y, ceiling: hand.at.y + hand.clearance, gradient: Vec2::ZERO };
        for cell in self.cells_under(hand.at.xz() - hand.size / 2.0, hand.at.xz() + hand.size / 2.0) {
            self.edit(cell, |floors| {
                floors.retain(|old| old.ceiling <= new.level || old.level >= new.ceiling);
                floors.insert(floors.partition_point(|old| old.level < new.level), new);
            });
        }
    }

    pub(crate) fn add_solid(&mut self, solid: &Solid) {
        let mut spans = Vec::new();
        self.rasterise_solid(solid, |cell, span| spans.push((cell, span)));
        for (cell, span) in spans {
            let parts = |old: &Floor| {
                let under = Floor { ceiling: old.ceiling.min(span.low), ..*old };
                let over = if span.high > old.level {
                    Floor { level: span.high, gradient: span.gradient, ..*old }
                } else {
                    *old
                };
                [under, over]
            };
            self.edit(cell, |floors| {
                *floors = floors
                    .iter()
                    .flat_map(parts)
                    .filter(|floor| floor.ceiling - floor.level >= CRACK)
                    .collect();
            });
        }
    }

    /// Removes the floors between two corners, so that nothing stands there.
    pub(crate) fn remove_floors(&mut self, min: Vec3, max: Vec3) {
        for cell in self.cells_under(min.xz(), max.xz()) {
            self.edit(cell, |floors| floors.retain(|floor| !(min.y..=max.y).contains(&floor.level)));
        }
    }

    /// Removes everything at or below `max.y` between two corners.
    pub(crate) fn cut_hole(&mut self, min: Vec3, max: Vec3) {
        for cell in self.cells_under(min.xz(), max.xz()) {
            self.edit(cell, |floors| {
                if let Some(highest) = floors.iter().rposition(|floor| floor.level <= max.y) {
                    floors.drain(..highest);
                    floors[0] = Floor { level: -SKY, gradient: Vec2::ZERO, ..floors[0] };
                }
            });
        }
    }

    fn edit(&mut self, cell: Coord, change: impl FnOnce(&mut Vec<Floor>)) {
        let mut floors = self.floors(cell).to_vec();
        let old_top = self.column(cell).map_or(-SKY, |column| column.top);
        change(&mut floors);
        let top = floors.last().map_or(old_top, |floor| {
            if floor.ceiling < SKY { old_top.max(floor.ceiling) } else { floor.level }
        });
        *self.column_mut(cell) = Column { first: self.floors.len() as u32, count: floors.len() as u32, top };
        self.floors.extend(floors);
    }
}
