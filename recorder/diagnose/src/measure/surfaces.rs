//! What the level's geometry says of an obstacle that a bot touched.

use botscope_trace::{Bot, Path, Text};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    level::Solid,
    route::{self, Leg},
    tuning::{body::HEAD_ON_COSINE, measure::*},
    watch::Touch,
};

pub(super) enum Passage {
    /// This leg of the path runs into the very wall that was touched.
    Through(Leg),
    Past,
}

/// How a path gets by the wall that was touched, at the height of the bot's body. `None` if the geometry
/// has no wall there. Every leg is tried, since a bot may be heading for a point well beyond the wall.
pub(super) fn passage(solid: Solid, bot: &Bot, touch: &Touch, path: &Path) -> Option<Passage> {
    let (radius, height) = (route::radius(bot), bot.info.height());
    let is_in_its_plane = |wall: &Leg| {
        let aside = wall.direction().perp_dot((touch.pos - wall.from).xz()).abs();
        let along = touch.contact.normal.map_or(0.0, |normal| wall.direction().dot(Vec3::from(normal).xz()));
        aside <= TOUCHING_RADII * radius && along.abs() < CORNER_COSINE
    };
    // A long fence is many triangles.
    let [low, middle, high] = walls_around(solid, bot, touch.pos)
        .map(|walls| Vec::from_iter(walls.into_iter().filter(is_in_its_plane)));
    let is_touched =
        |walls: &[Leg]| walls.iter().any(|wall| wall.distance(touch.pos) <= TOUCHING_RADII * radius);
    // A path may rightly cross the foot of a tall wall, by the steps of a doorway.
    let walls = if is_touched(&middle) && &*touch.contact.kind != "step" {
        [middle, high].concat()
    } else {
        [low, middle, high].concat()
    };
    let is_here = |at: Vec3| {
        let (away, rise) = (at.xz().distance(touch.pos.xz()), (at.y - touch.pos.y).abs());
        let most_rise = if away <= NEAR_CONTACT_RADII * radius { height } else { knee(bot) };
        away <= FAR_CONTACT_RADII * radius && rise <= most_rise
    };
    let meeting =
        |wall, leg| crossing(wall, leg).or_else(|| grazing(wall, leg, (1.0 - LEEWAY_RADII) * radius));
    let through =
        route::legs(path).find(|&leg| walls.iter().any(|&wall| meeting(wall, leg).is_some_and(is_here)));
    is_touched(&walls).then(|| through.map_or(Passage::Past, Passage::Through))
}

/// The name of the part of the level that a contact is with.
pub(crate) fn part_touched(solid: Solid, bot: &Bot, touch: &Touch) -> Option<Text> {
    let radius = route::radius(bot);
    let away = touch.contact.normal.map_or(Vec3::ZERO, Vec3::from);
    let surface = touch.pos - away.with_y(0.0) * radius;
    let [waist, head] = BODY_SHARES.map(|share| share * bot.info.height());
    let heights = match &*touch.contact.kind {
        _ if solid.geometry.parts.is_empty() || touch.is_dynamic() => return None,
        "ceiling" => vec![head],
        "step" => vec![knee(bot) - ABOVE_STEP_METRES / 2.0],
        _ => vec![waist, knee(bot), head],
    };
    let distance = |corners: [Vec3; 3]| {
        let walls = heights.iter().filter_map(|above| wall_at(corners, touch.pos.y + above));
        walls
            .map(|wall| wall.distance(surface))
            .reduce(f32::min)
            .filter(|&metres| metres <= TOUCHING_RADII * radius)
    };
    let near = solid
        .triangles_around(surface, TOUCHING_RADII * radius)
        .filter_map(|(index, it)| Some((index, distance(it)?)));
    solid.geometry.part_of(near.min_by(|a, b| a.1.total_cmp(&b.1))?.0).cloned()
}

/// The point of the walls at a bot's waist that, seen from above, is nearest to one at its feet.
pub(super) fn nearest_wall(solid: Solid, point: Vec3, bot: &Bot) -> Option<Vec3> {
    let [_, walls, _] = walls_around(solid, bot, point);
    let wall = walls.into_iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))?;
    Some(wall.nearest(point).with_y(point.y))
}

/// How far above a point at a bot's feet the walls there begin and end, of those that its body could meet.
pub(super) fn wall_heights(solid: Solid, point: Vec3, bot: &Bot) -> Option<(f32, f32)> {
    let radius = route::radius(bot);
    let heights = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| corner.y - point.y);
        let (bottom, top) = (a.min(b).min(c), a.max(b).max(c));
        let wall = wall_at(corners, point.y + bottom.midpoint(top))?;
        // Halfway up, a triangle is half as wide as it is at most.
        let width = wall.to - wall.from;
        let widest = Leg { from: wall.from - width, to: wall.to + width };
        let is_in_reach = top > ABOVE_STEP_METRES && bottom < bot.info.height();
        (is_in_reach && widest.distance(point) <= radius).then_some((bottom, top))
    };
    let walls = solid.triangles_around(point, radius).filter_map(|(_, corners)| heights(corners));
    walls.reduce(|(bottom, top), (low, high)| (bottom.min(low), top.max(high)))
}

/// Whether a bot could take a step the way that it is heading.
pub(super) fn is_way_clear(solid: Solid, bot: &Bot) -> bool {
    let Some(heading) = route::heading(bot) else { return false };
    let radius = route::radius(bot);
    let ahead = Vec3::from(bot.pos) + Vec3::new(heading.x, 0.0, heading.y) * radius;
    walls_around(solid, bot, ahead).iter().flatten().all(|wall| wall.distance(ahead) > radius)
}

/// The normal of the wall that a bot's body is up against, if it is heading into one.
pub(super) fn wall_ahead(solid: Solid, bot: &Bot) -> Option<Vec3> {
    let (heading, feet) = (route::heading(bot)?, Vec3::from(bot.pos));
    let to_wall = |wall: &Leg| (wall.nearest(feet) - feet).xz();
    let is_against = |way: &Vec2| {
        way.length() <= AGAINST_RADII * route::radius(bot)
            && way.normalize_or_zero().dot(heading) > HEAD_ON_COSINE
    };
    let walls = walls_around(solid, bot, feet);
    let way = walls.iter().flatten().map(to_wall).find(is_against)?.normalize();
    Some(Vec3::new(-way.x, 0.0, -way.y))
}

/// The height from which something is a wall to a bot, and no step.
pub(super) fn knee(bot: &Bot) -> f32 {
    bot.info.step_height.unwrap_or(STEP_SHARE * bot.info.height()) + ABOVE_STEP_METRES
}

/// The walls near a bot with its feet at `feet`: at its knee, its waist and its head.
fn walls_around(solid: Solid, bot: &Bot, feet: Vec3) -> [Vec<Leg>; 3] {
    let reach = (FAR_CONTACT_RADII + TOUCHING_RADII) * route::radius(bot);
    let is_near = |[a, b, c]: &[Vec3; 3]| {
        let nearest = feet.max(a.min(*b).min(*c)).min(a.max(*b).max(*c));
        nearest.xz().distance_squared(feet.xz()) <= reach * reach
    };
    let near =
        Vec::from_iter(solid.triangles_around(feet, reach).map(|(_, corners)| corners).filter(is_near));
    let [waist, head] = BODY_SHARES.map(|share| share * bot.info.height());
    [knee(bot), waist, head].map(|above| near.iter().filter_map(|&it| wall_at(it, feet.y + above)).collect())
}

/// Where a steep triangle cuts the level plane at height `y`.
fn wall_at([a, b, c]: [Vec3; 3], y: f32) -> Option<Leg> {
    let cut = |(from, to): (Vec3, Vec3)| {
        ((from.y < y) != (to.y < y)).then(|| from.lerp(to, (y - from.y) / (to.y - from.y)))
    };
    let mut cuts = [(a, b), (b, c), (c, a)].into_iter().filter_map(cut);
    let wall = Leg { from: cuts.next()?, to: cuts.next()? };
    let is_steep = (b - a).cross(c - a).normalize_or_zero().y.abs() < WALL_COSINE;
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
