use glam::Vec3;

use super::PILOTING;
use crate::clock::Tick;
use crate::rules::RULES;
use crate::space::within;

/// What a bot keeps from one thought to the next, whatever its brain.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// An index into the level's points.
    pub point: Option<usize>,
    /// The goal that it stands at.
    pub reached: Option<Vec3>,
    pub(super) reviewed_at: Tick,
    /// A goal that no path reaches, and that it goes near to for want of any other.
    pub(super) last_resort: Option<Vec3>,
    /// The latest goals that it failed to reach, and when.
    shunned: [(Vec3, Tick); 4],
}

impl Task {
    pub fn new() -> Self {
        let (never, nowhere) = (Tick::LONG_AGO, Vec3::ZERO);
        Self {
            point: None,
            reached: None,
            reviewed_at: never,
            last_resort: None,
            shunned: [(nowhere, never); 4],
        }
    }

    pub fn shun(&mut self, goal: Vec3, now: Tick) {
        self.last_resort = None;
        self.shunned.rotate_right(1);
        self.shunned[0] = (goal, now);
    }

    pub fn shuns(&self, place: Vec3, now: Tick) -> bool {
        let is_it = |&(goal, at): &(Vec3, Tick)| {
            now.since(at) < PILOTING.shun && within(goal, place, RULES.point_radius)
        };
        self.shunned.iter().any(is_it)
    }
}
