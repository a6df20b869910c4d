//! A path between two clicks, found and walked as a bot would.

use botscope_world::{Level, Method, Path, Search, Status, Walk};
use glam::Vec3;

#[derive(Default)]
pub struct Trip {
    pub start: Option<Vec3>,
    pub goal: Option<Vec3>,
    /// Once both ends are known.
    pub outcome: Option<Outcome>,
}

pub struct Outcome {
    pub path: Path,
    /// Along the whole path, and on from the end of a partial one straight at the goal.
    pub walk: Walk,
}

impl Trip {
    /// A third click starts the next trip.
    pub fn click(&mut self, floor: Vec3, level: &Level) {
        let at = level.navmesh().nearest(floor, 2.0 * level.body().radius + 0.25);
        let at = Some(at.map_or(floor, |spot| spot.position));
        match (self.start, self.goal) {
            (Some(_), None) => self.goal = at,
            _ => (self.start, self.goal) = (at, None),
        }
        self.plan(level);
    }

    pub fn plan(&mut self, level: &Level) {
        self.outcome = self.start.zip(self.goal).map(|(start, goal)| {
            let mut path = Path::default();
            Search::default().find(level.navmesh(), Method::Rooms, start, goal, &mut path);
            let mut tried = path.clone();
            tried.points.extend((path.status == Status::Partial).then_some(goal));
            Outcome { walk: level.walk(&tried), path }
        });
    }
}

impl Outcome {
    pub fn is_good(&self) -> bool {
        self.path.status == Status::Complete && self.walk.arrived
    }

    pub fn verdict(&self) -> String {
        let (length, rooms) = (self.path.length(), self.path.rooms.len());
        let obstacle = self.walk.refusal.filter(|_| !self.walk.arrived).map(|refusal| refusal.obstacle);
        let stopped = obstacle.map_or(String::new(), |obstacle| format!(" In the way: {obstacle}."));
        match self.path.status {
            Status::Failed => "No path: a bot of this size cannot stand at the start.".into(),
            Status::Partial => {
                format!("No path reaches the goal. The nearest ends after {length:.1} m.{stopped}")
            }
            Status::Complete if !self.walk.arrived => {
                format!("A path is found, but a bot fails to walk it.{stopped}")
            }
            Status::Complete => {
                let plural = if rooms == 1 { "" } else { "s" };
                format!("A bot walks it to the end: {length:.1} m, through {rooms} room{plural}.")
            }
        }
    }
}
