//! Places to hide, as they are found when baking.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::coord::Coord;
use crate::grid::HeightGrid;
use crate::probe::probe;
use crate::{Body, Navmesh, Obstacle, RoomId};

/// How far past its own side a body looks for cover, in metres.
const ARMS_LENGTH: f32 = 0.5;
/// How much more than its own width a body steps sideways to look round a corner, in metres.
const SIDESTEP: f32 = 0.55;
/// How far the way ahead must be open from there, in metres.
const OUTLOOK: f32 = 2.5;
/// Roughly the least distance between spots of one kind along one wall, in metres.
const SPACING: f32 = 2.0;

/// How a spot is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CoverKind {
    /// Crouch to hide, and stand to shoot over it.
    Low,
    /// Stand behind it, and step sideways to shoot.
    Corner,
}

/// A place beside something that stops shots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    pub kind: CoverKind,
    /// Where to hide.
    pub position: Vec3,
    /// Where to stand to shoot: the same place for low cover.
    pub firing_position: Vec3,
    /// A level unit vector towards the obstacle, and so towards the threats that it covers from.
    pub facing: Vec3,
    /// The obstacle's height in metres, counted no higher than a standing body.
    pub height: f32,
    pub room: RoomId,
}

/// Every spot, in order of x.
pub(crate) fn find(grid: &HeightGrid, navmesh: &Navmesh, body: &Body) -> Vec<Cover> {
    let finder = Finder { grid, navmesh, body };
    let (mut spots, mut taken) = (Vec::new(), BTreeSet::new());
    let size = grid.cell_size();
    for id in navmesh.room_ids() {
        let room = navmesh.room(id);
        let (first, last) = (room.min + size / 2.0, room.max - size / 2.0);
        for heading in Coord::HEADINGS {
            let sideways = heading.perp().as_vec2().abs();
            let start = first + (last - first) * heading.max(Coord::ZERO).as_vec2();
            for cell in 0..=((last - first).dot(sideways) / size).round() as u32 {
                let position = room.floor_at(start + sideways * (cell as f32 * size));
                if let Some(spot) = finder.spot(id, position, heading)
                    && taken.insert((
                        spot.kind,
                        heading,
                        (position / SPACING).floor().to_array().map(|cell| cell as i32),
                    ))
                {
                    spots.push(spot);
                }
            }
        }
    }
    spots.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    spots
}

struct Finder<'a> {
    grid: &'a HeightGrid,
    navmesh: &'a Navmesh,
    body: &'a Body,
}

impl Finder<'_> {
    /// The height of what stands within reach; 0 if nothing does.
    fn height_ahead(&self, from: Vec3, heading: Coord, reach: f32) -> f32 {
        match probe(self.grid, self.body, from, heading, self.body.radius + reach)
            .and_then(|stop| stop.obstacle)
        {
            Some(Obstacle::Step { rise, .. }) => rise,
            Some(Obstacle::Wall) => self.body.height,
            _ => 0.0,
        }
    }

    fn spot(&self, room: RoomId, position: Vec3, heading: Coord) -> Option<Cover> {
        let body = self.body;
        let hides = |at| self.height_ahead(at, heading, ARMS_LENGTH) >= body.eye_height(true);
        let height = self.height_ahead(position, heading, ARMS_LENGTH);
        let side = heading.perp().as_vec3();
        if height < body.eye_height(true)
            || !hides(position + side * body.radius)
            || !hides(position - side * body.radius)
        {
            return None;
        }
        let position = position.with_y(self.grid.floor_below(position + Vec3::Y * body.max_step)?);
        let low = Cover {
            kind: CoverKind::Low,
            position,
            firing_position: position,
            facing: heading.as_vec3(),
            height,
            room,
        };
        if height < body.eye_height(false) {
            return Some(low);
        }
        let firing_position = [side, -side].into_iter().find_map(|side| {
            let out = position + side * (2.0 * body.radius + SIDESTEP);
            let is_open = self.height_ahead(out - side * body.radius, heading, OUTLOOK) == 0.0;
            (is_open && self.navmesh.walks_straight(position, out)).then(|| self.navmesh.room_holding(out))?
        })?;
        Some(Cover { kind: CoverKind::Corner, firing_position: firing_position.position, ..low })
    }
}
