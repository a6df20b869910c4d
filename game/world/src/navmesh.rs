//! The navmesh: the graph of rooms, with the tables that speed up searches of it.

use std::ops::Deref;
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::path::{Hubs, Landmarks, Pockets, Tiles};
use crate::{Body, HeightGrid, RoomGraph};

/// Where one size of body can walk. It answers all that its [`RoomGraph`] does.
#[derive(Clone, Debug)]
pub struct Navmesh {
    graph: RoomGraph,
    landmarks: Landmarks,
    pockets: Pockets,
    hubs: Option<Hubs>,
    tiles: OnceLock<Tiles>,
}

impl Navmesh {
    pub(crate) fn bake(grid: &HeightGrid, body: &Body) -> Self {
        Self::of(RoomGraph::bake(grid, body))
    }

    fn of(graph: RoomGraph) -> Self {
        let (landmarks, pockets) = (Landmarks::new(&graph), Pockets::new(&graph));
        Self { hubs: Hubs::new(&graph), graph, landmarks, pockets, tiles: OnceLock::new() }
    }

    pub(crate) fn hubs(&self) -> Option<&Hubs> {
        self.hubs.as_ref()
    }

    pub(crate) fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    pub(crate) fn pockets(&self) -> &Pockets {
        &self.pockets
    }

    /// Built on first use: only grid searches need it.
    pub(crate) fn tiles(&self) -> &Tiles {
        self.tiles.get_or_init(|| Tiles::new(&self.graph))
    }
}

impl Deref for Navmesh {
    type Target = RoomGraph;

    #[inline]
    fn deref(&self) -> &RoomGraph {
        &self.graph
    }
}

impl Serialize for Navmesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.graph.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Navmesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RoomGraph::deserialize(deserializer).map(Self::of)
    }
}
