//! The doors and lifts of a match, and how they stop bodies, sight and shots.

use botscope_world::{Level, Stop};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Character;
use super::character::Fixture;
use super::door::DoorState;
use super::lift::LiftState;
use crate::clock::TICK;

/// How fast a moving lift draws a body in from its edge, in metres a second.
const DRAW_IN: f32 = 1.0;

/// In the order of the level's doors and lifts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixtures {
    pub doors: Vec<DoorState>,
    pub lifts: Vec<LiftState>,
    /// One that never moves.
    broken: Option<Fixture>,
}

impl Fixtures {
    /// Doors start shut and lifts at the bottom, but a broken lift is at the top.
    pub fn new(level: &Level, broken: Option<Fixture>) -> Self {
        let lifts = level.lifts().iter().enumerate().map(|(index, lift)| {
            let is_broken = broken == Some(Fixture::Lift(index));
            LiftState::waiting_at(if is_broken { Stop::Top } else { Stop::Bottom }, lift)
        });
        Self { doors: vec![DoorState::default(); level.doors().len()], lifts: lifts.collect(), broken }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.doors.clone_from(&other.doors);
        self.lifts.clone_from(&other.lifts);
        self.broken = other.broken;
    }

    pub fn operate(&mut self, level: &Level, characters: &[Character]) {
        for (index, (state, door)) in self.doors.iter_mut().zip(level.doors()).enumerate() {
            if self.broken != Some(Fixture::Door(index)) {
                state.operate(door, characters);
            }
        }
        for (index, (state, lift)) in self.lifts.iter_mut().zip(level.lifts()).enumerate() {
            if self.broken != Some(Fixture::Lift(index)) {
                state.operate(lift, characters);
            }
        }
    }

    /// The lift that these feet stand on.
    pub fn lift_under(&self, level: &Level, feet: Vec3) -> Option<usize> {
        self.lifts.iter().zip(level.lifts()).position(|(state, lift)| state.carries(lift, feet))
    }

    /// Takes from a body's velocity what would carry it into a door, or into a shaft whose deck is
    /// elsewhere. Returns what it ran into, and the way away from that.
    pub fn hold_back(&self, level: &Level, feet: Vec3, velocity: &mut Vec2) -> Option<(Fixture, Vec2)> {
        let body = level.body();
        let doors =
            self.doors.iter().zip(level.doors()).enumerate().filter(|(_, (state, _))| !state.is_open());
        let doors = doors.map(|(index, (state, door))| (Fixture::Door(index), state.bounds(door)));
        let lifts = self
            .lifts
            .iter()
            .zip(level.lifts())
            .enumerate()
            .filter(|(_, (state, _))| !state.is_open_to(feet));
        let shafts = lifts.map(|(index, (_, lift))| (Fixture::Lift(index), lift.shaft()));

        let mut contact = None;
        for (fixture, (min, max)) in doors.chain(shafts) {
            let is_level_with = (min.y - body.height..max.y + body.max_step).contains(&feet.y);
            let (towards, distance) = (feet.clamp(min, max) - feet).xz().normalize_and_length();
            let too_fast = velocity.dot(towards) - (distance - body.radius).max(0.0) / TICK;
            if is_level_with && distance > 0.0 && too_fast > 0.0 {
                *velocity -= towards * too_fast;
                contact = Some((fixture, -towards));
            }
        }
        contact
    }

    /// Where a tick takes a body on a moving lift. It may walk about, but not off.
    pub fn ride(&self, level: &Level, index: usize, feet: Vec3, velocity: Vec2) -> Vec3 {
        let deck = self.lifts[index].deck;
        let room = (level.lifts()[index].size / 2.0 - level.body().radius).max(Vec2::ZERO);
        let on_deck = |at: Vec2| at.clamp(deck.xz() - room, deck.xz() + room);
        let wanted = on_deck(feet.xz() + velocity * TICK);
        let at = feet.xz().move_towards(wanted, velocity.length().max(DRAW_IN) * TICK);
        Vec3::new(at.x, deck.y, at.y)
    }

    /// The first point of a door or of a lift's column between two points.
    pub fn cast(&self, level: &Level, from: Vec3, to: Vec3) -> Option<Vec3> {
        let doors = self.doors.iter().zip(level.doors()).map(|(state, door)| state.bounds(door));
        let columns = self.lifts.iter().zip(level.lifts()).map(|(state, lift)| {
            let (min, max) = lift.shaft();
            (min, max.with_y(state.deck.y))
        });
        let entries = doors.chain(columns).filter_map(|(min, max)| {
            let (a, b) = ((min - from) / (to - from), (max - from) / (to - from));
            let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
            (enters < leaves).then_some(enters)
        });
        entries.reduce(f32::min).map(|share| from.lerp(to, share))
    }
}
