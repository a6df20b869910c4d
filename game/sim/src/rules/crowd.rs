//! Finds the bodies near a point without trying them all.

use glam::Vec3;

use super::{Character, Slot};
use crate::space::within;

/// The living, in order of x.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd(Vec<(Vec3, Slot)>);

impl Crowd {
    pub fn gather(&mut self, characters: &[Character]) {
        self.0.clear();
        self.0.extend(
            characters.iter().filter(|each| each.is_in_play()).map(|each| (each.position(), each.slot)),
        );
        self.0.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.1.cmp(&b.1)));
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// The others that were within `metres` of a character, on its floor, when they were gathered.
    pub fn around(&self, me: &Character, metres: f32) -> impl Iterator<Item = Slot> + Clone + use<'_> {
        let (at, me) = (me.position(), me.slot);
        let first = self.0.partition_point(|(other, _)| other.x < at.x - metres);
        let strip = self.0[first..].iter().take_while(move |(other, _)| other.x <= at.x + metres);
        strip.filter(move |(other, slot)| *slot != me && within(at, *other, metres)).map(|(_, slot)| *slot)
    }
}
