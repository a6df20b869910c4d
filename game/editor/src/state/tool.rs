//! What a click in the scene does, and the items that it adds.

use botscope_world::source::{HandFloor, Hill, LevelSource, Opening, Patch, Shape, Side, Spawns, Structure};
use botscope_world::{Locations, Material, Region};
use glam::{Vec3, Vec3Swizzles};

use super::block::{Block, SNAP, snapped, tidy};
use super::extent;
use super::item::{Item, Selection, add_point, add_resupply, pushed, spawn_name, word};

/// Wide and high enough for the game's bots to pass each other's shoulders.
const DOORWAY: Opening = Opening { side: Side::North, offset: 0.0, width: 2.0, floor: 0.0, clearance: 2.25 };
/// Stairs that end on no higher floor rise by this share of their length.
const GRADIENT: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Path,
    Build(Shape),
    Opening,
    Floor,
    Hill,
    Patch,
    Region,
    /// Red is 0.
    Spawn(usize),
    Point,
    Resupply,
}

impl Tool {
    pub fn all() -> impl Iterator<Item = Self> {
        let parts = [Self::Opening, Self::Floor, Self::Hill, Self::Patch];
        let places = [Self::Spawn(0), Self::Spawn(1), Self::Point, Self::Resupply, Self::Region];
        [Self::Select, Self::Path].into_iter().chain(Shape::ALL.map(Self::Build)).chain(parts).chain(places)
    }

    pub fn name(self) -> String {
        match self {
            Self::Path => "Try a path".into(),
            Self::Build(shape) => word(&shape),
            Self::Spawn(team) => spawn_name(team).into(),
            other => word(&other),
        }
    }

    pub fn how(self) -> &'static str {
        match self {
            Self::Select => "Click to select. Drag the selection to move it, or a handle to size it",
            Self::Path => "Click where a bot starts, then where it should go",
            _ if self.climbs() => "Drag from the bottom to the top. End on a higher floor to meet it",
            Self::Build(_) => "Click to place it, or drag out its base",
            Self::Opening => "Click a box or a house to cut a doorway, which can be sized into a window",
            Self::Floor => "Drag out a floor that replaces whatever is found within its clearance",
            Self::Hill => "Click to raise the ground, or drag out the hill's flat top",
            Self::Patch => "Drag out ground to colour",
            Self::Region => "Drag out a place for reports to name",
            Self::Spawn(_) => "Click where the team enters play",
            Self::Point => "Click where the teams should fight for a domination point",
            Self::Resupply => "Click where bots fill up with ammunition",
        }
    }

    pub fn climbs(self) -> bool {
        matches!(self, Self::Build(Shape::Stairs | Shape::Ramp))
    }

    /// The size that a click gives; `None` if the tool draws nothing.
    pub fn usual_size(self) -> Option<Vec3> {
        Some(Vec3::from(match self {
            Self::Build(Shape::Box) => [2.0, 1.2, 2.0],
            Self::Build(Shape::House) => [8.0, 3.25, 6.0],
            Self::Build(Shape::Stairs | Shape::Ramp) => [4.0, 2.0, 2.0],
            Self::Build(Shape::Pillar) => [1.5, 4.0, 1.5],
            Self::Floor => [2.0, DOORWAY.clearance, 2.0],
            Self::Hill => [4.0, 2.0, 4.0],
            Self::Patch => [8.0, 0.0, 8.0],
            Self::Region => [8.0, 4.0, 8.0],
            _ => return None,
        }))
    }

    /// What a drag between two snapped points marks out. A click is a drag that goes nowhere.
    pub fn block(self, start: Vec3, end: Vec3) -> Option<Block> {
        let (usual, span) = (self.usual_size()?, end - start);
        if span.xz().abs().max_element() < 2.0 * SNAP.x {
            return Some(Block::upright(start, usual));
        }
        let middle = start.midpoint(end).with_y(start.y);
        if !self.climbs() {
            // A line makes a wall, whose faces are on the grid like those of any other box.
            let size = span.abs().max(Vec3::splat(2.0 * SNAP.x)).with_y(usual.y);
            let corner = start.min(end).with_y(start.y);
            return Some(Block::upright(corner + size.with_y(0.0) / 2.0, size));
        }
        let (run, at, turn) = if span.x.abs() >= span.z.abs() {
            (span.x.abs(), middle.with_z(start.z), if span.x > 0.0 { 0.0 } else { 180.0 })
        } else {
            (span.z.abs(), middle.with_x(start.x), if span.z > 0.0 { -90.0 } else { 90.0 })
        };
        let rise = if span.y > 0.0 { span.y } else { run * GRADIENT };
        Some(Block { at, size: Vec3::new(run, rise, usual.z), turn })
    }

    /// Adds what the tool draws. `None` if it draws nothing.
    pub fn build(self, source: &mut LevelSource, Block { at, size, turn }: Block) -> Option<Item> {
        let (at, size, twin) = (tidy(at), tidy(size), false);
        Some(match self {
            Self::Build(shape) => {
                let material = if shape == Shape::House { Material::Brick } else { Material::default() };
                let structure = Structure {
                    name: None,
                    shape,
                    at,
                    size,
                    turn,
                    material,
                    openings: Vec::new(),
                    collides: true,
                    twin,
                };
                Item::Structure(pushed(&mut source.structures, structure))
            }
            Self::Floor => Item::Floor(pushed(
                &mut source.floors,
                HandFloor { at, size: size.xz(), clearance: size.y, twin },
            )),
            Self::Hill => {
                let hill = Hill { at: at.xz(), size: size.xz(), height: at.y + size.y, skirt: 8.0, twin };
                Item::Hill(pushed(&mut source.terrain.hills, hill))
            }
            Self::Patch => {
                let patch = Patch { at: at.xz(), size: size.xz(), material: Material::Dirt, twin };
                Item::Patch(pushed(&mut source.terrain.patches, patch))
            }
            Self::Region => {
                let name = format!("area {}", source.regions.len() + 1);
                Item::Region(pushed(&mut source.regions, Region { name, at, size }))
            }
            _ => return None,
        })
    }

    /// Puts down a spawn or an objective. A first spawn leaves the other where baking `chose` it.
    pub fn mark(self, source: &mut LevelSource, at: Vec3, chose: &Locations) -> Option<Item> {
        match self {
            Self::Spawn(team) => {
                let [red, blue] = chose.spawns.map(snapped);
                *source.spawns.get_or_insert(Spawns { red, blue }).of_team(team) = at;
                Some(Item::Spawn(team))
            }
            Self::Point => Some(add_point(source, at)),
            Self::Resupply => Some(add_resupply(source, at)),
            _ => None,
        }
    }
}

/// Cuts a doorway where a structure was clicked, with its sill on the `floor` in front of that spot.
pub fn cut_opening(source: &mut LevelSource, hit: Selection, spot: Vec3, floor: f32) -> Option<Selection> {
    let Item::Structure(index) = hit.item else { return None };
    let structure = &mut source.structures[index];
    // A box is cut along its z, so one that is thinner along x is first described the other way round.
    if structure.shape == Shape::Box && structure.openings.is_empty() && structure.size.x < structure.size.z {
        let turn = extent::of_structure(structure).turned(90.0).turn;
        (structure.size, structure.turn) = (structure.size.zyx(), turn);
    }
    let spot = hit.block(source).to_own(spot);
    let structure = &mut source.structures[index];
    let distance = |side: &Side| {
        let (axis, wall) = extent::wall(structure, *side);
        (spot - wall.at)[2 - axis].abs()
    };
    let side = Side::ALL.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let (axis, wall) = extent::wall(structure, side);
    let slack = ((wall.size[axis] - DOORWAY.width) / 2.0 - Structure::WALL).max(0.0);
    let sill = Some(floor - structure.at.y).filter(|sill| (0.0..structure.size.y - SNAP.y).contains(sill));
    let place = snapped(Vec3::new(spot[axis].clamp(-slack, slack), sill.unwrap_or(0.0), 0.0));
    let opening =
        pushed(&mut structure.openings, Opening { side, offset: place.x, floor: place.y, ..DOORWAY });
    Some(Selection { item: Item::Opening(index, opening), ..hit })
}
