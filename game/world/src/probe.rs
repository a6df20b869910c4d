//! Feels along the height grid for the first thing that would stop a point.

use glam::{Vec3, Vec3Swizzles};

use crate::coord::Coord;
use crate::grid::HeightGrid;
use crate::movement::{Footing, cross};
use crate::{Body, Obstacle};

/// Where a probe stopped.
pub(crate) struct Stop {
    /// Metres from the middle of the first cell.
    pub distance: f32,
    /// `None` at a ledge.
    pub obstacle: Option<Obstacle>,
}

/// Walks from a point on the floor for up to `reach` metres. `None` means that the way is open.
pub(crate) fn probe(grid: &HeightGrid, body: &Body, from: Vec3, heading: Coord, reach: f32) -> Option<Stop> {
    let home = grid.cell_at(from.xz());
    let floors = grid.floors(home);
    let Some(floor) = floors.iter().rfind(|floor| floor.level <= from.y + body.max_step) else {
        return Some(Stop { distance: 0.0, obstacle: Some(Obstacle::Wall) });
    };
    let mut footing = Footing::on(floor);
    for cells in 1..=(reach / grid.cell_size()).ceil() as i32 {
        let ahead = grid.floors(home + heading * cells);
        let stop = |obstacle| Some(Stop { distance: (cells as f32 - 0.5) * grid.cell_size(), obstacle });
        match cross(body, body.height, footing, &ahead) {
            Ok(floor) if ahead[floor].level < footing.feet - body.max_step => return stop(None),
            Ok(floor) => footing = Footing::on(&ahead[floor]),
            Err(obstacle) => return stop(Some(obstacle)),
        }
    }
    None
}
