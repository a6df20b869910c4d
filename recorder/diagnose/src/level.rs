//! What the header's level says of a point.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use botscope_trace::{Bot, Geometry, Header};
use glam::{Vec3, Vec3Swizzles};

use crate::{route::Leg, spatial::Footprints};

#[derive(Debug)]
pub(crate) struct Level {
    pub header: Arc<Header>,
    /// The height of its lowest point, if the trace has a level.
    pub lowest_floor: Option<f32>,
    /// The radius of each objective, by the bits of its position.
    objective_radii: HashMap<[u32; 3], f32>,
    /// Each is made when it is first needed, which in a healthy trace is never.
    triangles: OnceLock<Footprints>,
    navmesh_polygons: OnceLock<Footprints>,
}

/// What bodies collide with.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub geometry: &'a Geometry,
    footprints: &'a OnceLock<Footprints>,
}

impl Solid<'_> {
    /// The index and corners of at least each triangle that is within `reach` of a point, seen from above.
    pub fn triangles_around(self, point: Vec3, reach: f32) -> impl Iterator<Item = (usize, [Vec3; 3])> {
        let Geometry { vertices, triangles, .. } = self.geometry;
        let corners = move |index: usize| triangles[index].map(|it| Vec3::from(vertices[it as usize]));
        let footprints = self.footprints.get_or_init(|| Footprints::new((0..triangles.len()).map(corners)));
        footprints.around(point, reach).into_iter().map(move |index| (index, corners(index)))
    }
}

impl Level {
    pub fn new(header: Arc<Header>) -> Self {
        let solid = header.geometry.iter().flat_map(|geometry| &geometry.vertices);
        let walkable = header.navmesh.iter().flat_map(|navmesh| navmesh.polygons.iter().flatten());
        let lowest_floor = solid.chain(walkable).map(|point| point[1]).reduce(f32::min);
        let objective_radii =
            header.objectives.iter().filter_map(|it| Some((it.pos.map(f32::to_bits), it.radius?))).collect();
        Self {
            header,
            lowest_floor,
            objective_radii,
            triangles: OnceLock::new(),
            navmesh_polygons: OnceLock::new(),
        }
    }

    pub fn solid(&self) -> Option<Solid<'_>> {
        Some(Solid { geometry: self.header.geometry.as_ref()?, footprints: &self.triangles })
    }

    /// How near a bot must come to its goal: the goal's own radius, that of the objective whose centre it
    /// is, or the bot's.
    pub fn goal_range(&self, bot: &Bot) -> f32 {
        let of_objective = || self.objective_radii.get(&bot.state.goal.value()?.map(f32::to_bits)).copied();
        let own = bot.state.goal_radius.value().filter(|radius| radius.is_finite());
        own.or_else(of_objective).unwrap_or(0.0).max(bot.info.arrive_radius())
    }

    /// Whether a bot is wholly below every floor.
    pub fn is_void(&self, bot: &Bot) -> bool {
        self.lowest_floor.is_some_and(|floor| bot.pos[1] < floor - bot.info.height())
    }

    /// `None` if the trace has no navmesh.
    pub fn nearest_on_navmesh(&self, point: Vec3) -> Option<Vec3> {
        let polygons = &self.header.navmesh.as_ref()?.polygons;
        let corners = polygons.iter().map(|corners| corners.iter().copied().map(Vec3::from));
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for (index, at_least) in
            self.navmesh_polygons.get_or_init(|| Footprints::new(corners)).outwards_from(point)
        {
            if at_least > least {
                break;
            }
            if let Some(on) =
                nearest_on_polygon(&polygons[index], point).filter(|on| on.distance(point) < least)
            {
                (nearest, least) = (Some(on), on.distance(point));
            }
        }
        nearest
    }
}

fn nearest_on_polygon(corners: &[[f32; 3]], point: Vec3) -> Option<Vec3> {
    let following = corners.iter().cycle().skip(1);
    let edges = corners.iter().zip(following).map(|(&from, &to)| Leg { from: from.into(), to: to.into() });
    let first = Vec3::from(*corners.first()?);
    let normal: Vec3 = edges.clone().map(|edge| (edge.from - first).cross(edge.to - first)).sum();

    // A ray from inside a polygon crosses its outline an odd number of times.
    let is_crossed = |Leg { from, to }: &Leg| {
        (from.z > point.z) != (to.z > point.z)
            && point.x < from.x + (point.z - from.z) / (to.z - from.z) * (to.x - from.x)
    };
    if edges.clone().filter(is_crossed).count() % 2 == 1 && normal.y != 0.0 {
        return Some(point.with_y(first.y - normal.xz().dot((point - first).xz()) / normal.y));
    }
    edges.map(|edge| edge.nearest(point)).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}
