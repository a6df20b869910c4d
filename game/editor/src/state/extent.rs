//! Each kind of item as a [`Block`], and back again.

use botscope_world::source::{LevelSource, Opening, Shape, Side, Structure};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::block::{Block, Face, tidy};
use super::item::{Item, Selection};

/// What is clicked and dragged of a spawn or an objective.
const MARKER: Vec3 = Vec3::new(1.5, 2.0, 1.5);

impl Selection {
    pub fn block(self, source: &LevelSource) -> Block {
        let block = self.item.block(source);
        if self.is_twin { block.twin() } else { block }
    }

    /// Takes from `block` whatever the item can hold.
    pub fn set_block(self, source: &mut LevelSource, block: Block) {
        self.item.set_block(source, if self.is_twin { block.twin() } else { block });
    }
}

impl Item {
    fn block(self, source: &LevelSource) -> Block {
        let on_ground = |at: Vec2, height: f32| Vec3::new(at.x, height, at.y);
        match self {
            Self::Spawn(team) => {
                Block::upright(source.spawns.map_or(Vec3::ZERO, |it| it.both()[team]), MARKER)
            }
            Self::Point(index) => Block::upright(source.points[index].at, MARKER),
            Self::Resupply(index) => Block::upright(source.resupply[index].at, MARKER),
            Self::Structure(index) => of_structure(&source.structures[index]),
            Self::Opening(index, opening) => {
                let structure = &source.structures[index];
                of_opening(structure, &structure.openings[opening])
            }
            Self::Floor(index) => {
                let floor = source.floors[index];
                Block::upright(floor.at, on_ground(floor.size, floor.clearance))
            }
            Self::Hill(index) => {
                let hill = source.terrain.hills[index];
                Block::upright(on_ground(hill.at, hill.height), on_ground(hill.size, 0.0))
            }
            Self::Patch(index) => {
                let patch = source.terrain.patches[index];
                Block::upright(on_ground(patch.at, 0.0), on_ground(patch.size, 0.0))
            }
            Self::Region(index) => Block::upright(source.regions[index].at, source.regions[index].size),
        }
    }

    fn set_block(self, source: &mut LevelSource, block: Block) {
        let (at, size) = (tidy(block.at), tidy(block.size));
        // What has no turn of its own makes a quarter turn by swapping its sides.
        let square = if block.turn.abs() == 90.0 { size.zyx() } else { size };
        match self {
            Self::Spawn(team) => {
                if let Some(spawns) = &mut source.spawns {
                    *spawns.of_team(team) = at;
                }
            }
            Self::Point(index) => source.points[index].at = at,
            Self::Resupply(index) => source.resupply[index].at = at,
            Self::Structure(index) => {
                let structure = &mut source.structures[index];
                (structure.at, structure.size) = (at, size);
                // A turn that is written as 270 stays so.
                if block.turned(-structure.turn).turn.abs() > 0.01 {
                    structure.turn = block.turn;
                }
            }
            Self::Opening(index, opening) => fit_opening(&mut source.structures[index], opening, block),
            Self::Floor(index) => {
                let floor = &mut source.floors[index];
                (floor.at, floor.size, floor.clearance) = (at, square.xz(), size.y);
            }
            Self::Hill(index) => {
                let hill = &mut source.terrain.hills[index];
                (hill.at, hill.size, hill.height) = (at.xz(), square.xz(), at.y);
            }
            Self::Patch(index) => {
                let patch = &mut source.terrain.patches[index];
                (patch.at, patch.size) = (at.xz(), square.xz());
            }
            Self::Region(index) => (source.regions[index].at, source.regions[index].size) = (at, square),
        }
    }

    /// Whether dragging this face sizes it.
    pub fn stretches(self, source: &LevelSource, face: Face) -> bool {
        match self {
            Self::Spawn(_) | Self::Point(_) | Self::Resupply(_) => false,
            Self::Opening(..) => face.axis == 1 || Some(face.axis) == self.rail(source),
            Self::Hill(_) | Self::Patch(_) => face.axis != 1,
            Self::Structure(_) | Self::Floor(_) | Self::Region(_) => true,
        }
    }

    /// The axis of its block along which an opening slides in its wall.
    pub fn rail(self, source: &LevelSource) -> Option<usize> {
        let Self::Opening(index, opening) = self else { return None };
        let structure = &source.structures[index];
        Some(wall(structure, structure.openings[opening].side).0)
    }
}

pub(super) fn of_structure(structure: &Structure) -> Block {
    Block { at: structure.at, size: structure.size, turn: structure.turn }
}

/// The axis that a wall runs along, and the wall as a block within its structure.
pub(super) fn wall(structure: &Structure, side: Side) -> (usize, Block) {
    let (size, inset) = (structure.size, (structure.size - Structure::WALL) / 2.0);
    let along_x = |z: f32| (0, Block::upright(Vec3::Z * z, size.with_z(Structure::WALL)));
    let along_z = |x: f32| (2, Block::upright(Vec3::X * x, size.with_x(Structure::WALL)));
    match side {
        _ if structure.shape != Shape::House => (0, Block::upright(Vec3::ZERO, size)),
        Side::North => along_x(-inset.z),
        Side::South => along_x(inset.z),
        Side::West => along_z(-inset.x),
        Side::East => along_z(inset.x),
    }
}

fn of_opening(structure: &Structure, opening: &Opening) -> Block {
    let (axis, Block { mut at, mut size, .. }) = wall(structure, opening.side);
    (at[axis], at.y) = (opening.offset, opening.floor);
    (size[axis], size.y) = (opening.width, opening.clearance);
    Block { at: of_structure(structure).to_level(at), size, turn: structure.turn }
}

/// Its middle stays in its wall, and its sill no lower than the base.
fn fit_opening(structure: &mut Structure, index: usize, block: Block) {
    let (axis, wall) = wall(structure, structure.openings[index].side);
    let (at, size) = (tidy(of_structure(structure).to_own(block.at)), tidy(block.size));
    let (opening, reach) = (&mut structure.openings[index], wall.size[axis] / 2.0);
    (opening.offset, opening.width) = (at[axis].clamp(-reach, reach), size[axis]);
    opening.floor = at.y.max(0.0);
    if size.y != opening.clearance {
        opening.clearance = tidy(size + at.y.min(0.0)).y;
    }
}
