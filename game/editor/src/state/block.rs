//! The box that anything in a level fills. Moving and sizing work on this alone.

use botscope_world::source::half_turn;
use glam::{Quat, Vec3};

/// Drags move in steps of this many metres: a fine cell along the ground, and less upwards.
pub const SNAP: Vec3 = Vec3::new(0.25, 0.05, 0.25);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// The middle of its base.
    pub at: Vec3,
    /// Before it is turned.
    pub size: Vec3,
    /// Degrees; 90 turns +x to -z.
    pub turn: f32,
}

/// One of a block's six, by its own axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub axis: usize,
    pub is_positive: bool,
}

impl Face {
    /// The top first and the bottom last, which is the order in which they are wanted.
    pub fn all() -> impl Iterator<Item = Self> {
        let faces = [(1, true), (0, true), (0, false), (2, true), (2, false), (1, false)];
        faces.into_iter().map(|(axis, is_positive)| Self { axis, is_positive })
    }

    fn outward(self) -> Vec3 {
        Vec3::AXES[self.axis] * if self.is_positive { 1.0 } else { -1.0 }
    }
}

impl Block {
    pub fn upright(at: Vec3, size: Vec3) -> Self {
        Self { at, size, turn: 0.0 }
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.turn.to_radians())
    }

    pub fn to_level(self, own: Vec3) -> Vec3 {
        self.at + self.rotation() * own
    }

    pub fn to_own(self, point: Vec3) -> Vec3 {
        self.rotation().inverse() * (point - self.at)
    }

    /// The copy half a turn round the origin, whose own twin is this again.
    pub fn twin(self) -> Self {
        Self { at: half_turn(self.at), ..self }.turned(180.0)
    }

    /// The turn stays above -180 and up to 180, in thousandths of a degree.
    pub fn turned(self, degrees: f32) -> Self {
        let turn = 180.0 - (180.0 - self.turn - degrees).rem_euclid(360.0);
        Self { turn: thousandths(turn), ..self }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self { at: self.at + by, ..self }
    }

    pub fn centre(&self) -> Vec3 {
        self.at + Vec3::Y * self.size.y / 2.0
    }

    pub fn normal(&self, face: Face) -> Vec3 {
        self.rotation() * face.outward()
    }

    /// Where a face is taken hold of: a side by its top edge, where it is least often behind something.
    pub fn handle(&self, face: Face) -> Vec3 {
        let middle = self.centre() + self.normal(face) * self.size[face.axis] / 2.0;
        if face.axis == 1 { middle } else { middle.with_y(self.at.y + self.size.y) }
    }

    /// With one face moved outwards, and the opposite one where it was.
    pub fn stretched(self, face: Face, metres: f32) -> Self {
        let (mut size, least) = (self.size, SNAP[face.axis].min(self.size[face.axis]));
        size[face.axis] = (size[face.axis] + metres).max(least);
        let growth = size - self.size;
        let centre = self.centre() + self.normal(face) * growth[face.axis] / 2.0;
        Self { at: centre - Vec3::Y * size.y / 2.0, size, ..self }
    }

    pub fn edges(self) -> impl Iterator<Item = [Vec3; 2]> {
        let corner = move |bits: u8| {
            let share = Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0)));
            self.to_level((share - Vec3::new(0.5, 0.0, 0.5)) * self.size)
        };
        let pairs = (0..8).flat_map(|bits| [1, 2, 4].map(|bit| [bits, bits | bit]));
        pairs.filter(|[from, to]| from != to).map(move |pair| pair.map(corner))
    }

    /// 0 from inside it.
    pub fn distance(&self, point: Vec3) -> f32 {
        let from_centre = self.to_own(point) - Vec3::Y * self.size.y / 2.0;
        (from_centre.abs() - self.size / 2.0).max(Vec3::ZERO).length()
    }

    /// Its surface counts as inside.
    pub fn contains(&self, point: Vec3) -> bool {
        self.distance(point) < 0.01
    }

    /// How far along a ray it is first met.
    pub fn hit(&self, origin: Vec3, along: Vec3) -> Option<f32> {
        let from_centre = self.to_own(origin) - Vec3::Y * self.size.y / 2.0;
        let along = self.rotation().inverse() * along;
        let [low, high] = [-0.5, 0.5].map(|side| (self.size * side - from_centre) / along);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        (enters <= leaves && leaves >= 0.0).then_some(enters)
    }
}

pub fn snapped(metres: Vec3) -> Vec3 {
    tidy((metres / SNAP).round() * SNAP)
}

/// To the millimetre.
pub fn tidy(metres: Vec3) -> Vec3 {
    metres.map(thousandths)
}

/// Keeps 2.9999998 and -0 out of the file.
fn thousandths(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
