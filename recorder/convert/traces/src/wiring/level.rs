//! Checks that the bots stand on the level.

use botscope_trace::{Coordinates, Header};
use glam::{Vec3, Vec3Swizzles};

use super::{MOSTLY, Sample, quantile, share};
use crate::world::WALL_HEIGHT;

/// Each is held against every triangle.
const PROBES: usize = 64;

/// Feet may be this share of a bot's height off the floor, which is a step.
const STEP_SHARE: f32 = 0.3;

/// In metres. Bots that fly or jump are not at one height to within this.
const STEADY: f32 = 0.15;

/// In metres. A floor that is further off is another storey.
const STOREY: f32 = 2.5;

/// What may have happened to a level, and where that puts the floor under a point.
type Mishap = (&'static str, fn(Vec3) -> Vec3);

const MISHAPS: [Mishap; 8] = [
    ("lies on its side", |it| Vec3::new(it.x, it.z, it.y)),
    ("lies on its side", |it| Vec3::new(it.x, it.z, -it.y)),
    ("lies on its side", |it| Vec3::new(it.x, -it.z, it.y)),
    ("lies on its side", |it| Vec3::new(it.x, -it.z, -it.y)),
    ("is turned half round", |it| Vec3::new(-it.x, it.y, -it.z)),
    ("is mirrored", |it| Vec3::new(it.x, it.y, -it.z)),
    ("is 100 times too large", |it| it / 100.0),
    ("is 100 times too small", |it| it * 100.0),
];

const MESH_FIX: &str = "an OBJ file must be in the trace's axes and units, or as --engine exports it; \
                        check --engine, --up, --handedness and --units-per-metre";

const FLAT_FIX: &str =
    "walls, tiles and the navmesh must be in the units of \"pos\"; check the tiles' \"size\"";

pub(super) fn misfit(samples: &[Sample], header: &Header, game: &Coordinates) -> Option<String> {
    // A lift or a vehicle may take a bot anywhere.
    let on_foot: Vec<&Sample> = samples.iter().filter(|it| !it.is_on_prop).collect();
    if on_foot.len() * 2 < samples.len() {
        return None;
    }
    let probes: Vec<&Sample> =
        on_foot.iter().copied().step_by(on_foot.len().div_ceil(PROBES).max(1)).collect();
    let step = STEP_SHARE * quantile(probes.iter().map(|probe| probe.height), 0.5)?;
    let level = triangles(header);
    if level.is_empty() {
        return None;
    }
    if game.is_flat() {
        return misses(&level, &probes, game, FLAT_FIX).or_else(|| inside_walls(&level, &probes, game));
    }
    let heights = heights_over(&level, &probes);
    if heights.iter().flatten().filter(|height| height.abs() <= step).count() * 4 >= probes.len() {
        return None;
    }
    if let Some(height) = steady_height(&heights) {
        return Some(off_the_floor(height, game));
    }
    for (mishap, undo) in MISHAPS {
        let undone: Vec<_> = level.iter().map(|triangle| triangle.map(undo)).collect();
        if steady_height(&heights_over(&undone, &probes))
            .is_some_and(|height| (-step..STOREY / 2.0).contains(&height))
        {
            return Some(format!("the level {mishap}, so that no bot stands on it; {MESH_FIX}"));
        }
    }
    misses(&level, &probes, game, MESH_FIX)
}

/// A bot that is stuck in a wall is for diagnosis to find, so these must also move about.
fn inside_walls(level: &[[Vec3; 3]], probes: &[&Sample], game: &Coordinates) -> Option<String> {
    let is_top = |triangle: &[Vec3; 3]| triangle.iter().all(|corner| corner.y == WALL_HEIGHT);
    let tops: Vec<_> = level.iter().copied().filter(is_top).collect();
    let under_tops = probes.iter().zip(heights_over(&tops, probes));
    let inside: Vec<_> =
        under_tops.filter(|(_, height)| height.is_some_and(|it| it < 0.0)).map(|(probe, _)| probe).collect();
    let roams = inside.iter().any(|probe| {
        probe.pos.distance(inside[0].pos) > 0.5 && probe.moved.is_some_and(|it| it != Vec3::ZERO)
    });
    (roams && inside.len() as f32 >= MOSTLY * probes.len() as f32).then(|| {
        format!(
            "bots walk inside solid wall, as at {}; give a room's outline as \
             {{\"points\": [...], \"solid\": false}}, ending where it starts, \
             and list the tiles that are walls in the \"solid\" of \"tiles\"",
            game.place(inside[0].pos.into())
        )
    })
}

/// The geometry, or else the navmesh.
fn triangles(header: &Header) -> Vec<[Vec3; 3]> {
    if let Some(geometry) = &header.geometry {
        let corner = |index: u32| Vec3::from(geometry.vertices[index as usize]);
        return geometry.triangles.iter().map(|triangle| triangle.map(corner)).collect();
    }
    let mut triangles = Vec::new();
    for polygon in header.navmesh.iter().flat_map(|navmesh| &navmesh.polygons) {
        triangles
            .extend(polygon.windows(2).skip(1).map(|edge| [polygon[0], edge[0], edge[1]].map(Vec3::from)));
    }
    triangles
}

/// How far each probe is above the nearest surface that lies straight under or over it.
fn heights_over(level: &[[Vec3; 3]], probes: &[&Sample]) -> Vec<Option<f32>> {
    let mut nearest: Vec<Option<f32>> = vec![None; probes.len()];
    for &[a, b, c] in level {
        let (first, second) = (b - a, c - a);
        let area = first.xz().perp_dot(second.xz());
        if area.abs() < 0.3 * first.cross(second).length() || area == 0.0 {
            continue;
        }
        for (probe, nearest) in probes.iter().zip(&mut nearest) {
            let offset = (probe.pos - a).xz();
            let (u, v) = (offset.perp_dot(second.xz()) / area, first.xz().perp_dot(offset) / area);
            if u >= -1e-4 && v >= -1e-4 && u + v <= 1.0 + 1e-4 {
                let height = probe.pos.y - (a.y + u * first.y + v * second.y);
                *nearest = nearest.filter(|nearest| nearest.abs() <= height.abs()).or(Some(height));
            }
        }
    }
    nearest
}

/// The one height that most probes are at, if there is one.
fn steady_height(heights: &[Option<f32>]) -> Option<f32> {
    let usual = quantile(heights.iter().flatten().copied(), 0.5).filter(|usual| usual.abs() <= STOREY)?;
    let is_at_it = |height: &Option<f32>| height.is_some_and(|height| (height - usual).abs() <= STEADY);
    (share(heights.iter().map(is_at_it)) >= 0.6).then_some(usual)
}

fn off_the_floor(height: f32, game: &Coordinates) -> String {
    let by = game.length(height.abs());
    if height > 0.0 && !game.centred {
        let origin = ((height + game.origin_height) * game.units_per_metre * 100.0).round() / 100.0;
        format!(
            "bots float {by} above the floor; if \"pos\" is the centre of the body, import with --origin centre, \
             or write \"origin\": \"centre\" in the header; --origin {origin} lowers them by just this much"
        )
    } else if height > 0.0 {
        format!("bots float {by} above the floor; give each bot's \"height\", or --origin with a number")
    } else if game.centred || game.origin_height != 0.0 {
        format!(
            "bots are sunk {by} into the floor; check --origin, or \"origin\" in the header, and each bot's \"height\""
        )
    } else {
        format!(
            "bots are sunk {by} into the floor; \"pos\" must be the feet, and the level must be where the game has it"
        )
    }
}

/// A level may be walls alone, so only bots that are outside all of it have missed it.
fn misses(level: &[[Vec3; 3]], probes: &[&Sample], game: &Coordinates, fix: &str) -> Option<String> {
    let corners = level.as_flattened().iter().copied();
    let (min, max) = (corners.clone().reduce(Vec3::min)?, corners.reduce(Vec3::max)?);
    let is_outside = |probe: &&Sample| probe.pos.clamp(min, max).distance(probe.pos) > STOREY;
    let example = probes.iter().copied().find(is_outside)?;
    (share(probes.iter().map(is_outside)) >= MOSTLY).then(|| {
        format!(
            "the level misses the bots: it reaches from {} to {}, and they are around {}; {fix}",
            game.for_level().place(min.into()),
            game.for_level().place(max.into()),
            game.place(example.pos.into()),
        )
    })
}
