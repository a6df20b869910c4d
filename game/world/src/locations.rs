//! The named parts of a level, and the routes between them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Method, Navmesh, Path, Search};

/// A domination or resupply point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Location {
    pub name: String,
    /// On the floor.
    pub at: Vec3,
}

/// A box that gives part of the level a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub name: String,
    /// The middle of its base.
    pub at: Vec3,
    pub size: Vec3,
}

impl Region {
    /// Its least and greatest corners. It reaches a little below its base, to hold feet on that floor.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        (self.at - (self.size / 2.0).with_y(0.5), self.at + (self.size / 2.0).with_y(self.size.y))
    }
}

/// One of the places between which routes are baked, by its index in [`Locations`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LocationId {
    Spawn(usize),
    Point(usize),
    Resupply(usize),
}

/// Where a match happens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Locations {
    /// The middle of the red team's spawn area, then the blue's. [`spread`](crate::RoomGraph::spread) gives each bot its own spot.
    pub spawns: [Vec3; 2],
    /// Domination points.
    pub points: Vec<Location>,
    pub resupply: Vec<Location>,
    pub regions: Vec<Region>,
}

impl Locations {
    /// Every spawn, domination point and resupply point.
    pub fn all(&self) -> impl Iterator<Item = (LocationId, Vec3)> + Clone + '_ {
        let spawns = self.spawns.iter().enumerate().map(|(team, &at)| (LocationId::Spawn(team), at));
        let points =
            self.points.iter().enumerate().map(|(index, place)| (LocationId::Point(index), place.at));
        let resupply =
            self.resupply.iter().enumerate().map(|(index, place)| (LocationId::Resupply(index), place.at));
        spawns.chain(points).chain(resupply)
    }

    /// Such as `the red spawn` or `point "B"`.
    pub fn describe(&self, place: LocationId) -> String {
        match place {
            LocationId::Spawn(0) => "the red spawn".into(),
            LocationId::Spawn(_) => "the blue spawn".into(),
            LocationId::Point(index) => format!("point {:?}", self.points[index].name),
            LocationId::Resupply(index) => format!("resupply {:?}", self.resupply[index].name),
        }
    }

    pub(crate) fn routes(&self, navmesh: &Navmesh) -> Vec<Route> {
        let mut search = Search::default();
        let pairs = self.all().flat_map(|from| self.all().map(move |to| (from, to)));
        let route = |((from, start), (to, goal))| {
            let mut path = Path::default();
            search.find(navmesh, Method::Rooms, start, goal, &mut path);
            Route { from, to, path }
        };
        pairs.filter(|(from, to)| from.0 != to.0).map(route).collect()
    }
}

/// A path that was found when the level was baked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub from: LocationId,
    pub to: LocationId,
    pub path: Path,
}
