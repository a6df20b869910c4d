//! What a source must satisfy beyond its syntax.

use std::collections::HashSet;

use glam::{Vec3, Vec3Swizzles};

use super::{LevelSource, Shape, Structure};

/// No size or coordinate is larger, in metres.
const LARGEST: f32 = 1024.0;
/// No size is smaller, in metres.
const SMALLEST: f32 = 0.01;
/// A smaller lift would hold nobody, or be a step.
const SMALLEST_LIFT: f32 = 1.5;

/// A value that cannot be baked, and where the source holds it.
#[derive(Debug)]
pub struct Flaw {
    /// The top-level key.
    pub(crate) key: &'static str,
    /// Which entry, if the key holds a list.
    pub(crate) index: usize,
    pub cause: String,
}

impl LevelSource {
    pub fn check(&self) -> Result<(), Flaw> {
        let terrain = &self.terrain;
        each("terrain", [terrain], |terrain| {
            sizes("the terrain's size", terrain.size.as_ref())?;
            for hill in &terrain.hills {
                sizes("a hill's skirt", &[hill.skirt])?;
                numbers("a hill", &[hill.at.x, hill.at.y, hill.size.x, hill.size.y, hill.height])?;
            }
            terrain.patches.iter().try_for_each(|patch| {
                numbers("a patch", patch.at.as_ref()).and(sizes("a patch's size", patch.size.as_ref()))
            })
        })?;
        let inside = |at: Vec3| {
            numbers("at", at.as_ref())?;
            if at.xz().abs().cmple(terrain.size / 2.0).all() {
                return Ok(());
            }
            let half = terrain.size / 2.0;
            Err(format!(
                "{at} is off the terrain, which reaches {} m along x and {} m along z",
                half.x, half.y
            ))
        };
        each("spawns", self.spawns, |spawns| inside(spawns.red).and(inside(spawns.blue)))?;
        each("point", &self.points, |place| inside(place.at))?;
        each("resupply", &self.resupply, |place| inside(place.at))?;
        each("region", &self.regions, |region| inside(region.at).and(sizes("size", region.size.as_ref())))?;
        each("structure", &self.structures, |structure| {
            inside(structure.at).and(check_structure(structure))
        })?;
        each("door", &self.doors, |door| inside(door.at).and(sizes("size", door.size.as_ref())))?;
        each("lift", &self.lifts, |lift| {
            inside(lift.at)?;
            within("a lift's size and rise", &[lift.size.x, lift.size.y, lift.rise], SMALLEST_LIFT)
        })?;
        // A contact says only the name of what it is with.
        let mut names = HashSet::new();
        let mut claim = |name: &String| match names.insert(name.clone()) {
            true if name.is_empty() => Err("a door or a lift needs a name".to_owned()),
            true => Ok(()),
            false => Err(format!("another door or lift is named {name:?}")),
        };
        each("door", &self.doors, |door| claim(&door.name))?;
        each("lift", &self.lifts, |lift| claim(&lift.name))?;
        each("floor", &self.floors, |floor| {
            inside(floor.at)
                .and(sizes("size", floor.size.as_ref()))
                .and(sizes("clearance", &[floor.clearance]))
        })
    }
}

fn check_structure(structure: &Structure) -> Result<(), String> {
    sizes("size", structure.size.as_ref())?;
    numbers("turn", &[structure.turn])?;
    if structure.shape == Shape::House && structure.size.min_element() <= 1.0 {
        return Err("a house must be more than 1 m each way".into());
    }
    if !structure.openings.is_empty() && !structure.shape.takes_openings() {
        return Err("only a box or a house can have openings".into());
    }
    structure.openings.iter().try_for_each(|opening| {
        sizes("an opening's width and clearance", &[opening.width, opening.clearance])?;
        numbers("an opening's offset and floor", &[opening.offset, opening.floor])
    })
}

fn each<T>(
    key: &'static str,
    items: impl IntoIterator<Item = T>,
    mut check: impl FnMut(T) -> Result<(), String>,
) -> Result<(), Flaw> {
    let mut items = items.into_iter().enumerate();
    items.try_for_each(|(index, item)| check(item).map_err(|cause| Flaw { key, index, cause }))
}

fn sizes(what: &str, values: &[f32]) -> Result<(), String> {
    within(what, values, SMALLEST)
}

fn numbers(what: &str, values: &[f32]) -> Result<(), String> {
    within(what, values, -LARGEST)
}

fn within(what: &str, values: &[f32], least: f32) -> Result<(), String> {
    match values.iter().find(|value| !(least..=LARGEST).contains(*value)) {
        Some(value) => Err(format!("{what} must be from {least} to {LARGEST}, not {value}")),
        None => Ok(()),
    }
}
