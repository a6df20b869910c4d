//! A path between two clicks, found and walked as a bot would.

use botscope_trace::Coordinates;
use botscope_world::{Level, Method, Path, Search, Status, Walk};
use glam::Vec3;

use super::baked::Baked;
use super::blockage::Blockage;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathTest {
    pub start: Option<Vec3>,
    pub goal: Option<Vec3>,
}

pub struct Outcome {
    /// What it is the outcome of.
    pub path_test: PathTest,
    pub path: Path,
    pub blockage: Option<Blockage>,
    walk: Walk,
}

impl PathTest {
    /// A click beside a wall counts as near to it as a bot can stand. A third click starts the next path test.
    pub fn click(&mut self, floor: Vec3, level: &Level) {
        let at = level.navmesh().nearest(floor, 2.0 * level.body().radius + 0.25);
        let at = Some(at.map_or(floor, |spot| spot.position));
        match (self.start, self.goal) {
            (Some(_), None) => self.goal = at,
            _ => *self = Self { start: at, goal: None },
        }
    }

    /// `None` until both ends are known.
    pub fn outcome(self, Baked { source, level, scouts, .. }: &Baked) -> Option<Outcome> {
        let ((start, goal), mut path) = (self.start.zip(self.goal)?, Path::default());
        Search::default().find(level.navmesh(), Method::Rooms, start, goal, &mut path);
        let blockage =
            (path.status == Status::Partial).then(|| scouts.blockage(source, level, start, goal)).flatten();
        Some(Outcome { path_test: self, walk: level.walk(&path), blockage, path })
    }
}

impl Outcome {
    pub fn is_good(&self) -> bool {
        self.path.status == Status::Complete && self.walk.arrived
    }

    pub fn verdict(&self) -> String {
        let (length, rooms) = (self.path.length(), self.path.rooms.len());
        match (self.path.status, self.blockage) {
            (Status::Failed, _) => "No path: a bot of this size cannot stand at the start.".into(),
            (Status::Partial, Some(blockage)) => format!("No path reaches the goal. In the way: {blockage}."),
            (Status::Partial, None) => "No path reaches the goal.".into(),
            (Status::Complete, _) if !self.walk.arrived => {
                let end = Coordinates::default().place(self.walk.end.into());
                format!("A path is found, but a bot that walks it stops at {end}.")
            }
            (Status::Complete, _) => {
                format!(
                    "A bot walks it to the end: {length:.1} m, through {}.",
                    crate::words::counted(rooms, "room")
                )
            }
        }
    }
}
