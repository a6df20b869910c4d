//! What the header's level says of a point.

use std::{collections::HashMap, sync::Arc};

use botscope_trace::{Bot, Header};
use glam::{Vec3, Vec3Swizzles};

use crate::route::Leg;

#[derive(Debug)]
pub(crate) struct Level {
    pub header: Arc<Header>,
    /// The height of its lowest point, if the trace has a level.
    pub lowest_floor: Option<f32>,
    /// The radius of each objective, by the bits of its position.
    objective_radii: HashMap<[u32; 3], f32>,
}

impl Level {
    pub fn new(header: Arc<Header>) -> Self {
        let solid = header.geometry.iter().flat_map(|geometry| &geometry.vertices);
        let walkable = header.navmesh.iter().flat_map(|navmesh| navmesh.polygons.iter().flatten());
        let lowest_floor = solid.chain(walkable).map(|point| point[1]).reduce(f32::min);
        let objective_radii =
            header.objectives.iter().filter_map(|it| Some((it.pos.map(f32::to_bits), it.radius?))).collect();
        Self { header, lowest_floor, objective_radii }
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
        let polygons = self.header.navmesh.iter().flat_map(|navmesh| &navmesh.polygons);
        let nearest = polygons.filter_map(|corners| nearest_on_polygon(corners, point));
        nearest.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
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
