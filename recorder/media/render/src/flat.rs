//! A flat game's level as a floor plan: dark walls on a pale floor.

use botscope_trace::Rgb;
use glam::Vec3;

use crate::rays::{Bounds, Triangle};

/// How far under the level's own floor the open ground lies.
pub(crate) const GROUND_DEPTH: f32 = 0.004;

const FLOOR: Rgb = [128, 134, 132];
const WALL: Rgb = [46, 52, 64];
const WALL_EDGE: Rgb = [20, 23, 30];
/// A wall that is a mere line is drawn this thick, as a share of the level's diagonal…
const EDGE_SHARE: f32 = 1.0 / 300.0;
/// …within these metres, so that it neither vanishes nor covers the bot that leans on it.
const EDGE_METRES: (f32, f32) = (0.14, 0.3);

/// Colours what has no colour, and gives each upright face a top, without which it would not show from above.
pub(crate) fn dress(triangles: &mut Vec<Triangle>, bounds: Bounds) {
    let thickness = (bounds.size().length() * EDGE_SHARE).clamp(EDGE_METRES.0, EDGE_METRES.1);
    let mut tops = Vec::new();
    for triangle in triangles.iter_mut() {
        let is_floor = triangle.corners.iter().all(|corner| corner.y <= bounds.min.y + GROUND_DEPTH);
        triangle.colour.get_or_insert(if is_floor { FLOOR } else { WALL });
        if let Some([from, to]) = top_edge(triangle) {
            let along = (to - from).normalize_or_zero() * thickness / 2.0;
            let aside = along.cross(Vec3::Y);
            let (from, to) = (from - along + Vec3::Y * GROUND_DEPTH, to + along + Vec3::Y * GROUND_DEPTH);
            let halves = [[from - aside, from + aside, to + aside], [from - aside, to + aside, to - aside]];
            tops.extend(halves.map(|corners| Triangle { corners, colour: Some(WALL_EDGE), ..*triangle }));
        }
    }
    triangles.extend(tops);
}

/// Of the two triangles that make a wall, one has a level edge along the top.
fn top_edge(triangle: &Triangle) -> Option<[Vec3; 2]> {
    let mut corners = triangle.corners;
    corners.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [low, from, to] = corners;
    (from.y == to.y && low.y < from.y && triangle.normal().y.abs() < 0.01).then_some([from, to])
}
