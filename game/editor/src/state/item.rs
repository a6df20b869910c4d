//! The things in a source that can be selected: listing, naming, copying and removing them.

use std::fmt::Debug;

use botscope_world::{Location, source::LevelSource};

/// By its index in the source's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Red is 0.
    Spawn(usize),
    Point(usize),
    Resupply(usize),
    Structure(usize),
    /// The structure, and which of its openings.
    Opening(usize, usize),
    Floor(usize),
    Hill(usize),
    Patch(usize),
    Region(usize),
}

/// An item, or its twin. Editing either changes both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub item: Item,
    pub is_twin: bool,
}

impl Selection {
    /// Itself, or its item if that has lost its twin. `None` if the source has no such item.
    pub fn within(self, source: &LevelSource) -> Option<Self> {
        let item = Item::all(source).find(|&item| item == self.item)?;
        Some(item.copies(source).find(|&copy| copy == self).unwrap_or(item.into()))
    }
}

impl From<Item> for Selection {
    fn from(item: Item) -> Self {
        Self { item, is_twin: false }
    }
}

impl Item {
    /// Grouped by [`Self::group`], with each structure's openings after it.
    pub fn all(source: &LevelSource) -> impl Iterator<Item = Self> {
        let structures = source.structures.iter().enumerate().flat_map(|(index, structure)| {
            let openings = (0..structure.openings.len()).map(move |opening| Self::Opening(index, opening));
            [Self::Structure(index)].into_iter().chain(openings)
        });
        (0..2 * usize::from(source.spawns.is_some()))
            .map(Self::Spawn)
            .chain((0..source.points.len()).map(Self::Point))
            .chain((0..source.resupply.len()).map(Self::Resupply))
            .chain(structures)
            .chain((0..source.floors.len()).map(Self::Floor))
            .chain((0..source.terrain.hills.len()).map(Self::Hill))
            .chain((0..source.terrain.patches.len()).map(Self::Patch))
            .chain((0..source.regions.len()).map(Self::Region))
    }

    pub fn group(self) -> &'static str {
        match self {
            Self::Spawn(_) | Self::Point(_) | Self::Resupply(_) => "Spawns and objectives",
            Self::Structure(_) | Self::Opening(..) | Self::Floor(_) => "Structures",
            Self::Hill(_) | Self::Patch(_) => "Terrain",
            Self::Region(_) => "Regions",
        }
    }

    /// Whether it is a spot on a floor, with no size of its own.
    pub fn is_place(self) -> bool {
        matches!(self, Self::Spawn(_) | Self::Point(_) | Self::Resupply(_))
    }

    pub fn name(self, source: &LevelSource) -> String {
        match self {
            Self::Spawn(team) => spawn_name(team).into(),
            Self::Point(index) => format!("Point {}", source.points[index].name),
            Self::Resupply(index) => format!("Resupply {}", source.resupply[index].name),
            Self::Structure(index) => format!("{} {}", word(&source.structures[index].shape), index + 1),
            Self::Opening(index, opening) => {
                format!("Opening {} of {}", opening + 1, Self::Structure(index).name(source).to_lowercase())
            }
            Self::Floor(index) => format!("Floor {}", index + 1),
            Self::Hill(index) => format!("Hill {}", index + 1),
            Self::Patch(index) => format!("Patch {}", index + 1),
            Self::Region(index) => format!("Region {}", source.regions[index].name),
        }
    }

    /// Itself, and its twin if it has one.
    pub fn copies(self, source: &LevelSource) -> impl Iterator<Item = Selection> + use<> {
        let has_twin = match self {
            Self::Structure(index) | Self::Opening(index, _) => source.structures[index].twin,
            Self::Floor(index) => source.floors[index].twin,
            Self::Hill(index) => source.terrain.hills[index].twin,
            Self::Patch(index) => source.terrain.patches[index].twin,
            Self::Spawn(_) | Self::Point(_) | Self::Resupply(_) | Self::Region(_) => false,
        };
        [self.into()].into_iter().chain(has_twin.then_some(Selection { item: self, is_twin: true }))
    }

    /// Each team keeps its one spawn, so that is neither copied nor removed.
    pub fn is_one_of_a_list(self) -> bool {
        !matches!(self, Self::Spawn(_))
    }

    /// Adds a copy in the same place, at the end of its list.
    pub fn duplicate(self, source: &mut LevelSource) -> Self {
        fn copy<T: Clone>(list: &mut Vec<T>, index: usize) -> usize {
            pushed(list, list[index].clone())
        }
        match self {
            Self::Spawn(_) => self,
            Self::Point(index) => add_point(source, source.points[index].at),
            Self::Resupply(index) => add_resupply(source, source.resupply[index].at),
            Self::Structure(index) => Self::Structure(copy(&mut source.structures, index)),
            Self::Opening(index, opening) => {
                Self::Opening(index, copy(&mut source.structures[index].openings, opening))
            }
            Self::Floor(index) => Self::Floor(copy(&mut source.floors, index)),
            Self::Hill(index) => Self::Hill(copy(&mut source.terrain.hills, index)),
            Self::Patch(index) => Self::Patch(copy(&mut source.terrain.patches, index)),
            Self::Region(index) => Self::Region(copy(&mut source.regions, index)),
        }
    }

    pub fn remove(self, source: &mut LevelSource) {
        fn remove<T>(list: &mut Vec<T>, index: usize) {
            list.remove(index);
        }
        match self {
            Self::Spawn(_) => {}
            Self::Point(index) => remove(&mut source.points, index),
            Self::Resupply(index) => remove(&mut source.resupply, index),
            Self::Structure(index) => remove(&mut source.structures, index),
            Self::Opening(index, opening) => remove(&mut source.structures[index].openings, opening),
            Self::Floor(index) => remove(&mut source.floors, index),
            Self::Hill(index) => remove(&mut source.terrain.hills, index),
            Self::Patch(index) => remove(&mut source.terrain.patches, index),
            Self::Region(index) => remove(&mut source.regions, index),
        }
    }
}

/// Returns its index.
pub fn pushed<T>(list: &mut Vec<T>, entry: T) -> usize {
    list.push(entry);
    list.len() - 1
}

pub fn add_point(source: &mut LevelSource, at: glam::Vec3) -> Item {
    let name = unused_name(source, ('A'..='Z').map(String::from).chain((27..).map(|n: u32| n.to_string())));
    Item::Point(pushed(&mut source.points, Location { name, at }))
}

pub fn add_resupply(source: &mut LevelSource, at: glam::Vec3) -> Item {
    let name = unused_name(source, (1..).map(|number: u32| format!("depot {number}")));
    Item::Resupply(pushed(&mut source.resupply, Location { name, at }))
}

fn unused_name(source: &LevelSource, mut names: impl Iterator<Item = String>) -> String {
    let is_free = |name: &String| source.points.iter().chain(&source.resupply).all(|it| it.name != *name);
    names.find(is_free).unwrap_or_default()
}

pub fn spawn_name(team: usize) -> &'static str {
    ["Red spawn", "Blue spawn"][team]
}

/// A shape, side or material as a capitalised word.
pub fn word(variant: &impl Debug) -> String {
    format!("{variant:?}")
}
