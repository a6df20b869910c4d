//! What keeps a bot from a place that it nearly has a way to.
//!
//! The level is baked again for a body that ducks lower and steps higher, and then for one that also has
//! no width. Where such a body's path leaves the real navmesh for the last time is what needs mending.

use std::fmt;
use std::sync::OnceLock;

use botscope_world::{Body, Level, Method, Obstacle, Path, Search, Status, source::LevelSource};
use glam::Vec3;

/// How finely a path is searched for its last point on the navmesh, in metres.
const STRIDE: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Blockage {
    /// Where the bot has to stop.
    pub at: Vec3,
    /// `None` for a gap that is too narrow.
    obstacle: Option<Obstacle>,
}

impl fmt::Display for Blockage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.obstacle {
            Some(obstacle) => obstacle.fmt(f),
            None => f.write_str("gap too narrow"),
        }
    }
}

/// The other bakes, each made when it is first needed.
#[derive(Default)]
pub struct Scouts {
    nimble: OnceLock<Option<Level>>,
    thin: OnceLock<Option<Level>>,
}

impl Scouts {
    /// `None` if no small change to the level would open a way.
    pub fn blockage(&self, source: &LevelSource, level: &Level, from: Vec3, to: Vec3) -> Option<Blockage> {
        let body = *level.body();
        let nimble = Body {
            height: body.crouch_height,
            max_step: (2.0 * body.max_step).min(0.9 * body.crouch_height).max(body.max_step),
            max_gradient: 1.5 * body.max_gradient,
            ..body
        };
        let way_for = |bake: &OnceLock<Option<Level>>, body: Body| {
            let (scout, mut path) = (bake.get_or_init(|| Level::bake(source, &body).ok()), Path::default());
            Search::default().find(scout.as_ref()?.navmesh(), Method::Rooms, from, to, &mut path);
            (path.status == Status::Complete).then(|| beyond_reach(level, &path.points))?
        };
        if let Some(points) = way_for(&self.nimble, nimble) {
            let walk = level.walk(&Path { points, ..Path::default() });
            let refusal = walk.refusal.filter(|_| !walk.arrived)?;
            return Some(Blockage { at: walk.end, obstacle: Some(refusal.obstacle) });
        }
        let points = way_for(&self.thin, Body { radius: 0.0, ..nimble })?;
        Some(Blockage { at: points[0], obstacle: None })
    }
}

/// The rest of a path, from the last spot on it that the level's own body can walk to.
fn beyond_reach(level: &Level, points: &[Vec3]) -> Option<Vec<Vec3>> {
    let navmesh = level.navmesh();
    let home = navmesh.locate(*points.first()?)?.room;
    points.array_windows().enumerate().rev().find_map(|(leg, &[from, to])| {
        let strides = (from.distance(to) / STRIDE).ceil().max(1.0);
        let mut spots =
            (0..strides as u32).rev().filter_map(|n| navmesh.locate(from.lerp(to, n as f32 / strides)));
        let last = spots.find(|spot| navmesh.connects(home, spot.room))?;
        Some([&[last.position], &points[leg + 1..]].concat())
    })
}
