//! The surfaces of a recording's level.

use std::sync::Arc;

use botscope_trace::{Frame, Header};
use glam::Vec3;

use crate::Cutaway;
use crate::model::fan;
use crate::rays::{Bounds, Tree, Triangle};

/// How far a level with no geometry is taken to reach past its bots.
const OPEN_GROUND_MARGIN: f32 = 12.0;

pub(crate) struct Level {
    pub header: Arc<Header>,
    pub tree: Tree,
    pub bounds: Bounds,
}

impl Level {
    pub fn new(header: Arc<Header>, any_frame: Option<&Frame>) -> Self {
        let tree = Tree::new(surfaces(&header));
        let (tree, bounds) = match tree.bounds() {
            Some(bounds) => (tree, bounds),
            None => open_ground(any_frame),
        };
        Self { header, tree, bounds }
    }

    pub fn cast(&self, from: Vec3, to: Vec3, cutaway: Option<Cutaway>) -> Option<Vec3> {
        self.tree.cast(from, to, |point| cutaway.is_none_or(|cutaway| !cutaway.removes(point)))
    }
}

fn surfaces(header: &Header) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    if let Some(geometry) = &header.geometry {
        for (index, corners) in geometry.triangles.iter().enumerate() {
            if let [Some(a), Some(b), Some(c)] = corners.map(|corner| geometry.vertices.get(corner as usize))
            {
                let colour = geometry.colors.get(index).copied();
                triangles.push(Triangle { corners: [*a, *b, *c].map(Vec3::from), colour });
            }
        }
    }
    if let Some(navmesh) = header.navmesh.as_ref().filter(|_| triangles.is_empty()) {
        let fans = navmesh.polygons.iter().flat_map(|polygon| fan(polygon));
        triangles.extend(fans.map(|corners| Triangle { corners, colour: None }));
    }
    triangles.retain(|triangle| triangle.corners.iter().all(|corner| corner.is_finite()));
    triangles
}

fn open_ground(frame: Option<&Frame>) -> (Tree, Bounds) {
    let bots = frame.into_iter().flat_map(|frame| &frame.bots);
    let places = bots.flat_map(|bot| [Some(bot.pos), bot.state.goal.value()]).flatten().map(Vec3::from);
    let used = Bounds::around(places).unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
    let margin = Vec3::new(OPEN_GROUND_MARGIN, 0.0, OPEN_GROUND_MARGIN);
    let bounds = Bounds { min: used.min - margin, max: used.max + margin };
    let (centre, reach) = (bounds.centre().with_y(bounds.min.y), bounds.size().length() * 10.0);
    let corners = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z].map(|way| (centre + way * reach).to_array());
    let triangles = fan(&corners).map(|corners| Triangle { corners, colour: None });
    (Tree::new(triangles.collect()), bounds)
}
