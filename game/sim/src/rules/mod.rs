//! The rules of the game. They turn inputs into the next state, and know nothing of AI.

mod character;
mod crowd;
mod domination;
mod door;
mod fixtures;
mod lift;
mod motion;
mod referee;
mod settings;
mod weapon;

pub(crate) use character::{Character, Fixture, Slot};
pub use character::{Input, Team};
pub(crate) use domination::Point;
pub(crate) use fixtures::Fixtures;
pub(crate) use referee::Referee;
pub use settings::{RULES, Rules};
pub(crate) use weapon::accuracy;

use crate::clock::Tick;
use crowd::Crowd;

/// Everything that changes in play.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub now: Tick,
    /// By slot.
    pub characters: Vec<Character>,
    pub crowd: Crowd,
    pub fixtures: Fixtures,
    /// In the order of the level's points.
    pub points: Vec<Point>,
    /// By team.
    pub score: [u32; 2],
}

impl World {
    /// Becomes a copy of `other` in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        (self.now, self.score) = (other.now, other.score);
        self.characters.clone_from(&other.characters);
        self.crowd.copy_from(&other.crowd);
        self.fixtures.copy_from(&other.fixtures);
        self.points.clone_from(&other.points);
    }

    /// The living within `metres` of a character, on its floor.
    pub fn around(&self, me: &Character, metres: f32) -> impl Iterator<Item = &Character> + Clone + use<'_> {
        self.crowd.around(me, metres).map(|slot| &self.characters[slot.0])
    }
}
