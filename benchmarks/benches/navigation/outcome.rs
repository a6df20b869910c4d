//! What one side made of a map. Both sides are judged by this same code.

use std::time::Duration;

use botscope_world::{Level, Path, Status};
use glam::Vec3;

#[derive(Clone)]
pub struct Answer {
    pub time: Duration,
    pub path: Path,
}

pub struct Outcome {
    pub bake: Duration,
    /// Rooms or polygons.
    pub pieces: usize,
    pub answers: Vec<Answer>,
}

impl Outcome {
    pub fn median(&self) -> Duration {
        let mut times: Vec<_> = self.answers.iter().map(|answer| answer.time).collect();
        times.sort();
        times[times.len() / 2]
    }

    pub fn time_against(&self, other: &Self) -> f64 {
        self.median().div_duration_f64(other.median())
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.answers.iter().map(|answer| &answer.path)
    }

    pub fn solved(&self) -> usize {
        self.paths().filter(|path| is_solved(path)).count()
    }

    /// How many of the solved paths the level's body follows to the end.
    pub fn walked(&self, level: &Level) -> usize {
        self.paths().filter(|path| is_solved(path) && level.walk(&off_the_walls(path, level)).arrived).count()
    }

    /// The mean ratio, over the pairs that both solved.
    pub fn length_against(&self, other: &Self) -> f32 {
        let both =
            self.paths().zip(other.paths()).filter(|(a, b)| is_solved(a) && is_solved(b) && b.length() > 0.0);
        let ratios: Vec<_> = both.map(|(a, b)| a.length() / b.length()).collect();
        ratios.iter().sum::<f32>() / ratios.len() as f32
    }
}

/// A path for a point may turn exactly on a wall's outline, where rounding alone would stop the walker. So
/// each turn that touches a wall moves a centimetre or two away from it. A body's path stays as it is.
fn off_the_walls(path: &Path, level: &Level) -> Path {
    const STEP: f32 = 0.01;
    let mut path = path.clone();
    if level.body().radius == 0.0 {
        let diagonals =
            [(-STEP, -STEP), (-STEP, STEP), (STEP, -STEP), (STEP, STEP)].map(|(x, z)| Vec3::new(x, 0.0, z));
        for point in &mut path.points {
            let is_open = |step: &&Vec3| level.navmesh().locate(*point + **step).is_some();
            *point += diagonals.iter().filter(is_open).sum::<Vec3>();
        }
    }
    path
}

fn is_solved(path: &Path) -> bool {
    path.status == Status::Complete
}
