//! What the level's geometry says of an obstacle that a bot touched.

use botscope_trace::{Bot, Geometry, Path};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    route::{self, Leg},
    watch::Touch,
};

/// By how many radii a body may overlap a wall along its leg, or stray from that leg, and still be fine.
pub(super) const LEEWAY: f32 = 0.35;

pub(super) enum Passage {
    /// This leg of the path runs into the very wall that was touched.
    Through(Leg),
    Past,
}

/// How a path gets by the wall that was touched, at the height of the bot's body. `None` if the geometry
/// has no wall there. Every leg is tried, since a bot may be heading for a point well beyond the wall.
pub(super) fn passage(geometry: &Geometry, bot: &Bot, touch: &Touch, path: &Path) -> Option<Passage> {
    let (radius, height) = (route::radius(bot), bot.info.height());
    let knee = bot.info.step_height.unwrap_or(0.25 * height) + 0.05;
    let [low, middle, high] =
        [knee, 0.5 * height, 0.95 * height].map(|above| walls_in_plane(geometry, touch, radius, above));
    let is_touched = |walls: &[Leg]| {
        walls.iter().any(|wall| wall.nearest(touch.pos).xz().distance(touch.pos.xz()) <= 2.0 * radius)
    };
    // A path may rightly cross the foot of a tall wall, by the steps of a doorway.
    let walls = if is_touched(&middle) && &*touch.contact.kind != "step" {
        [middle, high].concat()
    } else {
        [low, middle, high].concat()
    };
    // Further off, a leg may cross the line of the wall on stairs or on another floor.
    let is_here = |at: Vec3| {
        let (away, rise) = (at.xz().distance(touch.pos.xz()), (at.y - touch.pos.y).abs());
        away <= 15.0 * radius && rise <= if away <= 4.0 * radius { height } else { knee }
    };
    let mut legs = path.points.windows(2).map(|ends| Leg { from: ends[0].into(), to: ends[1].into() });
    let meeting = |wall, leg| crossing(wall, leg).or_else(|| grazing(wall, leg, (1.0 - LEEWAY) * radius));
    let through = legs.find(|&leg| walls.iter().any(|&wall| meeting(wall, leg).is_some_and(is_here)));
    is_touched(&walls).then(|| through.map_or(Passage::Past, Passage::Through))
}

/// The walls in the plane of a contact, so many metres above the bot's feet. A long fence is many triangles.
fn walls_in_plane(geometry: &Geometry, touch: &Touch, radius: f32, above: f32) -> Vec<Leg> {
    let triangles =
        geometry.triangles.iter().map(|it| it.map(|index| Vec3::from(geometry.vertices[index as usize])));
    triangles
        .filter_map(|triangle| wall_at(triangle, touch.pos.y + above))
        .filter(|wall| wall.direction().perp_dot((touch.pos - wall.from).xz()).abs() <= 2.0 * radius)
        // At a corner, the normal lies between those of two walls.
        .filter(|wall| {
            touch.contact.normal.is_none_or(|it| wall.direction().dot(Vec3::from(it).xz()).abs() < 0.8)
        })
        .collect()
}

/// Where a steep triangle cuts the level plane at height `y`.
fn wall_at([a, b, c]: [Vec3; 3], y: f32) -> Option<Leg> {
    let cut = |(from, to): (Vec3, Vec3)| {
        ((from.y < y) != (to.y < y)).then(|| from.lerp(to, (y - from.y) / (to.y - from.y)))
    };
    let mut cuts = [(a, b), (b, c), (c, a)].into_iter().filter_map(cut);
    let wall = Leg { from: cuts.next()?, to: cuts.next()? };
    let is_steep = (b - a).cross(c - a).normalize_or_zero().y.abs() < 0.5;
    (is_steep && wall.direction() != Vec2::ZERO).then_some(wall)
}

/// The point of a leg at which, seen from above, it crosses a wall.
fn crossing(wall: Leg, leg: Leg) -> Option<Vec3> {
    let side = |line: Leg, point: Vec3| (line.to - line.from).xz().perp_dot((point - line.from).xz());
    let (before, after) = (side(wall, leg.from), side(wall, leg.to));
    let crosses =
        before != after && before * after <= 0.0 && side(leg, wall.from) * side(leg, wall.to) <= 0.0;
    crosses.then(|| leg.from.lerp(leg.to, before / (before - after)))
}

/// The point of a leg at which it passes within `metres` of a wall's end.
fn grazing(wall: Leg, leg: Leg, metres: f32) -> Option<Vec3> {
    let nearest = |end: Vec3| Some(leg.nearest(end)).filter(|at| at.xz().distance(end.xz()) < metres);
    nearest(wall.from).or_else(|| nearest(wall.to))
}
