//! What the level's geometry says of an obstacle that a bot touched.

use botscope_trace::{Bot, Geometry};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    route::{self, Leg},
    watch::Touch,
};

/// Whether a leg passes through the very wall that was touched, at the height of the bot's body.
/// `None` if the geometry has no wall there.
pub(super) fn leg_crosses_wall(geometry: &Geometry, bot: &Bot, touch: &Touch, leg: Leg) -> Option<bool> {
    let (radius, height) = (route::radius(bot), bot.info.height());
    let knee = bot.info.step_height.unwrap_or(0.25 * height) + 0.05;
    let heights = [knee, 0.5 * height, 0.95 * height].map(|above| touch.pos.y + above);
    let triangles =
        geometry.triangles.iter().map(|it| it.map(|index| Vec3::from(geometry.vertices[index as usize])));
    let walls: Vec<Leg> = triangles
        .flat_map(|triangle| heights.into_iter().filter_map(move |y| wall_at(triangle, y)))
        // In the plane of the contact: a long fence is many triangles.
        .filter(|wall| wall.direction().perp_dot((touch.pos - wall.from).xz()).abs() <= 2.0 * radius)
        .filter(|wall| {
            touch.contact.normal.is_none_or(|it| wall.direction().dot(Vec3::from(it).xz()).abs() < 0.5)
        })
        .collect();
    let within =
        |wall: &Leg, radii: f32| wall.nearest(touch.pos).xz().distance(touch.pos.xz()) <= radii * radius;
    let is_touched = walls.iter().any(|wall| within(wall, 2.0));
    is_touched.then(|| walls.iter().any(|wall| within(wall, 10.0) && cross(*wall, leg)))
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

fn cross(a: Leg, b: Leg) -> bool {
    let side = |leg: Leg, point: Vec3| (leg.to - leg.from).xz().perp_dot((point - leg.from).xz());
    side(a, b.from) * side(a, b.to) < 0.0 && side(b, a.from) * side(b, a.to) <= 0.0
}
