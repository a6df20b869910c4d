//! The match as a recording's header describes it.

use std::collections::{BTreeSet, HashMap};

use botscope_trace::{BotInfo, Cover, Geometry, Header, Layer, Navmesh, Objective, Part, Region, Shape};
use botscope_world::{CoverKind, GridFloor, Level, Location, Triangle};
use glam::Vec3;

use super::props;
use crate::arena::Arena;
use crate::bot::PILOTING;
use crate::clock::TICK_HZ;
use crate::rules::{RULES, Slot, Team};
use crate::{Ai, Setup};

pub(crate) fn header(arena: &Arena, setup: &Setup) -> Header {
    let mut header = describe_level(&arena.level);
    if let Some((min, max)) = arena.loose_crate {
        // It stops sight and shots as the level does, but the recording has it as a prop.
        let is_of_crate = |triangle: &Triangle| triangle.corners.iter().all(|at| at.clamp(min, max) == *at);
        header.geometry = Some(geometry(&arena.level, |triangle| !is_of_crate(triangle)));
        header.props.extend(props::of_crate(arena));
    }
    header.seed = Some(setup.seed);
    header.bots = arena.slots().map(|slot| introduce(slot, arena, setup)).collect();
    header.graphs = BTreeSet::from([setup.red, setup.blue]).into_iter().map(Ai::graph).collect();
    header.layers = vec![height_grid(&arena.level)];
    header
}

/// A header with a level in it and nobody playing, which is enough to draw the level.
pub fn describe_level(level: &Level) -> Header {
    let mut header = Header::new(TICK_HZ.into()).with_game("botscope").with_level(level.name());
    header.geometry = Some(geometry(level, |_| true));
    header.props = props::of_level(level);
    let rooms = level.navmesh().rooms().iter();
    header.navmesh = Some(Navmesh::new(rooms.map(|room| room.corners().map(Into::into).into()).collect()));
    header.cover = level.cover().iter().map(cover).collect();
    header.objectives = objectives(level);
    header.regions = level.locations().regions.iter().map(region).collect();
    header
}

fn introduce(slot: Slot, arena: &Arena, setup: &Setup) -> BotInfo {
    let (body, ai) = (arena.level.body(), setup.ai_of(slot, arena));
    let mut info = BotInfo::new(slot.id(), &arena.name_of(slot))
        .with_team(arena.team_of(slot).name())
        .with_size(body.radius, body.height);
    info.human = ai.is_none();
    info.graph = ai.map(|ai| ai.name().into());
    info.arrive_radius = Some(PILOTING.arrive_radius);
    info.speed = Some(RULES.run_speed);
    info.step_height = Some(body.max_step);
    info.field_of_view = Some(RULES.field_of_view);
    info.sight_range = Some(RULES.sight_range);
    info
}

fn geometry(level: &Level, is_kept: impl Fn(&Triangle) -> bool) -> Geometry {
    let kept = Vec::from_iter(level.triangles().iter().filter(|triangle| is_kept(triangle)));
    let (mut vertices, mut known) = (Vec::new(), HashMap::new());
    let mut index_of = |corner: Vec3| {
        *known.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
            vertices.push(corner.into());
            vertices.len() as u32 - 1
        })
    };
    let triangles = kept.iter().map(|triangle| triangle.corners.map(&mut index_of)).collect();
    let mut geometry = Geometry::new(vertices, triangles);
    geometry.colors = kept.iter().map(|triangle| triangle.material.colour()).collect();
    let mut first = 0;
    for run in kept.chunk_by(|a, b| a.part == b.part) {
        let end = first + run.len() as u32;
        let name = run[0].part.and_then(|part| level.part_names().get(part as usize));
        geometry.parts.extend(name.map(|name| Part::new(name, first..end)));
        first = end;
    }
    geometry
}

fn cover(spot: &botscope_world::Cover) -> Cover {
    let mut cover =
        Cover::new(if spot.kind == CoverKind::Low { "low" } else { "corner" }, spot.position.into());
    (cover.facing, cover.height) = (Some(spot.facing.into()), Some(spot.height));
    cover
}

fn region(region: &botscope_world::Region) -> Region {
    let (min, max) = region.bounds();
    Region::new(&region.name, min.into(), max.into())
}

fn objectives(level: &Level) -> Vec<Objective> {
    let places = level.locations();
    let ring = |kind: &str, radius: f32, place: &Location| {
        let mut objective = Objective::new(&place.name, kind, place.at.into());
        objective.radius = Some(radius);
        objective
    };
    let spawns = Team::BOTH.map(|team| {
        let mut spawn = Objective::new(&format!("{team} spawn"), "spawn", places.spawns[team.index()].into());
        spawn.team = Some(team.name().into());
        spawn
    });
    let points = places.points.iter().map(|point| ring("domination", RULES.point_radius, point));
    let depots = places.resupply.iter().map(|depot| ring("resupply", RULES.resupply_radius, depot));
    points.chain(depots).chain(spawns).collect()
}

/// The floors that the grid stores, as one line along each run of cells at one level.
fn height_grid(level: &Level) -> Layer {
    let (cell, body) = (level.grid().cell_size(), level.body());
    let headroom =
        |floor: &GridFloor| floor.clearance.map_or(0, |metres| 1 + usize::from(metres < body.height));
    let mut floors =
        Vec::from_iter(level.grid().stored_floors().map(|floor| (headroom(&floor), floor.centre)));
    floors.sort_by(|(a, at), (b, other)| {
        a.cmp(b).then(at.z.total_cmp(&other.z)).then(at.y.total_cmp(&other.y))
    });

    // Under the sky, under a roof, and too low to stand in.
    let mut shapes = [[86, 180, 233], [0, 158, 115], [213, 94, 0]].map(|colour| {
        let mut shape = Shape::new("lines", Vec::new());
        shape.color = Some(colour);
        shape
    });
    let continues = |(a, at): &(usize, Vec3), (b, next): &(usize, Vec3)| {
        a == b && next.abs_diff_eq(at + Vec3::X * cell, cell / 8.0)
    };
    for run in floors.chunk_by(continues) {
        let ((kind, first), (_, last), lift) = (run[0], run[run.len() - 1], 0.02);
        let ends = [first + Vec3::new(-0.4 * cell, lift, 0.0), last + Vec3::new(0.4 * cell, lift, 0.0)];
        shapes[kind].points.extend(ends.map(|end| end.to_array()));
    }
    Layer::new("height grid", shapes.into_iter().filter(|shape| !shape.points.is_empty()).collect())
}
