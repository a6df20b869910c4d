//! Doors, lifts and the loose crate, as a recording's props. They are numbered in that order, from 1.

use std::sync::Arc;

use botscope_trace::{Assembler, Draft, Frame, Header, PropInfo, PropShape};
use botscope_world::{Level, Material};
use glam::Vec3;

use super::held::has_changed;
use crate::arena::Arena;
use crate::rules::{Fixture, Fixtures};

pub(super) const CRATE: &str = "supply crate";
/// A lift's deck is drawn this far above the floor that it sinks into, in metres.
const PROUD: f32 = 0.02;

/// A prop's position and state as they were last written.
pub(super) type HeldProp = Option<(Vec3, &'static str)>;

/// The position of each is the middle of its base, or of its deck.
pub(super) fn of_level(level: &Level) -> Vec<PropInfo> {
    let doors = level.doors().iter().map(|door| (&door.name, "door", door.size, door.size.y / 2.0));
    let lifts = level.lifts().iter().map(|lift| {
        (&lift.name, "lift", Vec3::new(lift.size.x, lift.rise, lift.size.y), PROUD - lift.rise / 2.0)
    });
    let describe = |(id, (name, kind, size, middle)): (i64, (&String, &str, Vec3, f32))| {
        let mut info = PropInfo::new(id, name, kind, PropShape::Box(size.into()));
        info.offset = [0.0, middle, 0.0];
        info
    };
    (1..).zip(doors.chain(lifts)).map(describe).collect()
}

pub(super) fn of_crate(arena: &Arena) -> Option<PropInfo> {
    let (min, max) = arena.loose_crate?;
    let mut info = PropInfo::new(crate_id(&arena.level), CRATE, "crate", PropShape::Box((max - min).into()));
    info.color = Some(Material::Wood.colour());
    Some(info)
}

fn crate_id(level: &Level) -> i64 {
    (level.doors().len() + level.lifts().len()) as i64 + 1
}

pub(super) fn name_of(fixture: Fixture, level: &Level) -> &str {
    match fixture {
        Fixture::Door(index) => &level.doors()[index].name,
        Fixture::Lift(index) => &level.lifts()[index].name,
    }
}

/// Writes the doors and lifts that differ from what is held of them.
pub(super) fn write_fixtures(held: &mut [HeldProp], level: &Level, fixtures: &Fixtures, draft: &mut Draft) {
    let doors = fixtures.doors.iter().zip(level.doors());
    let doors = doors.map(|(state, door)| (door.at + door.slide() * state.openness, state.name()));
    let lifts = fixtures.lifts.iter().map(|state| (state.deck, state.name()));
    for ((id, held), (at, state)) in (1_i64..).zip(held).zip(doors.chain(lifts)) {
        if has_changed(held, (at, state)) {
            draft.prop(id, at).state(Some(state));
        }
    }
}

pub(super) fn write_crate(arena: &Arena, draft: &mut Draft) {
    if let Some((min, max)) = arena.loose_crate {
        draft.prop(crate_id(&arena.level), min.midpoint(max));
    }
}

/// A frame for [`describe_level`](crate::describe_level)'s header, with the doors and lifts as a match
/// finds them. `None` if a recording could not hold so many.
pub fn at_rest(level: &Level, header: &Arc<Header>) -> Option<Arc<Frame>> {
    let mut draft = Draft::new();
    draft.begin(0);
    write_fixtures(&mut vec![None; header.props.len()], level, &Fixtures::new(level, None), &mut draft);
    Assembler::new(header.clone()).apply(draft.to_update()).ok()
}
