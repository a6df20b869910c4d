//! What a level is baked from, whichever kind of file described it.

use glam::Vec2;

use crate::coord::Coord;
use crate::solid::Solid;
use crate::source::{HandFloor, LevelSource, Spawns};
use crate::terrain::Terrain;
use crate::{Door, LevelError, Lift, Location, Region, Triangle};

#[derive(Default)]
pub(crate) struct Scene {
    pub name: String,
    /// The corner with the least x and z.
    pub origin: Vec2,
    /// The side of a terrain cell, in metres.
    pub cell: f32,
    pub cells: Coord,
    pub terrain: Option<Terrain>,
    /// The terrain as it is drawn.
    pub ground: Vec<Triangle>,
    /// Terrain cells so deep inside solids that the grid need not store them.
    pub buried: Vec<Coord>,
    pub solids: Vec<Solid>,
    pub mesh: Vec<Triangle>,
    pub floors: Vec<HandFloor>,
    /// What each solid's `part` stands for.
    pub part_names: Vec<String>,
    pub doors: Vec<Door>,
    pub lifts: Vec<Lift>,
    pub spawns: Option<Spawns>,
    pub points: Vec<Location>,
    pub resupply: Vec<Location>,
    pub regions: Vec<Region>,
}

impl Scene {
    pub fn from_source(source: &LevelSource) -> Result<Self, LevelError> {
        source.check().map_err(|flaw| LevelError::Bake {
            level: source.name.clone(),
            cause: format!("{} {}: {}", flaw.key, flaw.index + 1, flaw.cause),
        })?;
        let (terrain, ground) = Terrain::shaped(&source.terrain);
        let (mut solids, mut part_names) = (Vec::new(), Vec::new());
        for structure in &source.structures {
            let part = structure.name.is_some().then_some(part_names.len() as u32);
            part_names.extend(structure.name.clone());
            solids.extend(structure.solids().into_iter().map(|solid| Solid { part, ..solid }));
        }
        Ok(Self {
            name: source.name.clone(),
            origin: terrain.origin(),
            cell: 1.0,
            cells: terrain.cells(),
            terrain: Some(terrain),
            ground,
            solids,
            part_names,
            doors: source.doors.clone(),
            lifts: source.lifts.clone(),
            floors: source.floors.iter().flat_map(|floor| floor.with_twin()).collect(),
            spawns: source.spawns,
            points: source.points.clone(),
            resupply: source.resupply.clone(),
            regions: source.regions.clone(),
            ..Self::default()
        })
    }

    pub fn triangles(&self) -> Vec<Triangle> {
        let mut triangles = [self.ground.as_slice(), &self.mesh].concat();
        for solid in &self.solids {
            let is_raised = |terrain: &Terrain| {
                solid
                    .top
                    .iter()
                    .any(|corner| terrain.sample(Vec2::new(corner.x, corner.z)).0 < solid.bottom - 0.01)
            };
            solid.add_faces(self.terrain.as_ref().is_none_or(is_raised), &mut triangles);
        }
        triangles
    }
}
