//! Where a bot is along its plan. A vector that is not finite counts as not recorded.

use std::sync::Arc;

use botscope_trace::{Bot, Field, Path, weigh_fields};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::tuning::body::{GOAL_HEIGHT_SHARE, LEAST_RADIUS_METRES, NO_WISH_METRES_PER_SECOND, NO_WISH_SHARE};

/// A straight stretch of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub from: Vec3,
    pub to: Vec3,
}

weigh_fields! { Leg {} }

impl Leg {
    /// Seen from above.
    pub fn direction(self) -> Vec2 {
        (self.to - self.from).xz().normalize_or_zero()
    }

    /// The point of the leg that, seen from above, is nearest to another.
    pub fn nearest(self, point: Vec3) -> Vec3 {
        let span = (self.to - self.from).xz();
        let along = (point - self.from).xz().dot(span) / span.length_squared().max(1e-9);
        self.from.lerp(self.to, along.clamp(0.0, 1.0))
    }

    /// How far a point is from the leg, seen from above.
    pub fn distance(self, point: Vec3) -> f32 {
        self.nearest(point).xz().distance(point.xz())
    }
}

/// A path that can be walked, and the leg of it that the bot is on.
pub(crate) struct Route<'a> {
    pub path: &'a Arc<Path>,
    /// The index of the point that the bot is heading for.
    pub next: usize,
    pos: Vec3,
}

impl<'a> Route<'a> {
    pub fn of(bot: &'a Bot) -> Option<Self> {
        let path = bot.state.path.get().filter(|path| !matches!(&*path.status, "pending" | "failed"))?;
        let last = path.points.len().checked_sub(1)?;
        let mut route = Self { path, next: last, pos: bot.pos.into() };
        route.next = match bot.state.waypoint.value() {
            Some(index) => last.min(index as usize),
            None => {
                let away = |&next: &usize| route.leg_to(next).nearest(route.pos).distance(route.pos);
                (1..=last).rev().min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0)
            }
        };
        route.leg().to.is_finite().then_some(route)
    }

    fn leg_to(&self, next: usize) -> Leg {
        Leg { from: self.path.points[next.saturating_sub(1)].into(), to: self.path.points[next].into() }
    }

    pub fn leg(&self) -> Leg {
        self.leg_to(self.next)
    }

    /// The way that remains, from where the bot stands.
    pub fn legs_ahead(&self) -> impl Iterator<Item = Leg> {
        let later = (self.next + 1..self.path.points.len()).map(|next| self.leg_to(next));
        std::iter::once(Leg { from: self.pos, to: self.leg().to }).chain(later)
    }

    pub fn end(&self) -> Vec3 {
        self.path.points[self.path.points.len() - 1].into()
    }

    /// Metres from the bot to the end of the path.
    pub fn remaining(&self) -> f32 {
        self.legs_ahead().map(|leg| leg.from.distance(leg.to)).sum()
    }
}

/// Every leg of a path, from where it was planned.
pub(crate) fn legs(path: &Path) -> impl Iterator<Item = Leg> {
    path.points.windows(2).map(|ends| Leg { from: ends[0].into(), to: ends[1].into() })
}

fn finite(vector: Field<botscope_trace::Vec3>) -> Option<Vec3> {
    vector.value().map(Vec3::from).filter(|vector| vector.is_finite())
}

pub(crate) fn goal(bot: &Bot) -> Option<Vec3> {
    finite(bot.state.goal)
}

/// Its goal. If the game writes no goals, the end of a complete path stands in.
pub(crate) fn destination(bot: &Bot) -> Option<Vec3> {
    if !bot.state.goal.is_unknown() {
        return goal(bot);
    }
    Route::of(bot).filter(|route| &*route.path.status != "partial").map(|route| route.end())
}

/// The point that the bot should be moving towards now.
pub(crate) fn next_point(bot: &Bot) -> Option<Vec3> {
    Route::of(bot).map(|route| route.leg().to).or_else(|| goal(bot))
}

/// Metres to its destination: along the path, and straight on from wherever that ends.
pub fn remaining(bot: &Bot) -> Option<f32> {
    let destination = destination(bot)?;
    Some(match Route::of(bot) {
        Some(route) => route.remaining() + route.end().distance(destination),
        None => destination.distance(bot.pos.into()),
    })
}

/// The velocity that it asks for, if it is known to ask for any.
pub(crate) fn wish(bot: &Bot) -> Option<Vec3> {
    let of_top_speed = bot.info.speed.map_or(f32::MAX, |speed| NO_WISH_SHARE * speed);
    finite(bot.want).filter(|want| want.length() > NO_WISH_METRES_PER_SECOND.min(of_top_speed))
}

pub(crate) fn wanted_speed(bot: &Bot) -> Option<f32> {
    wish(bot).map(Vec3::length)
}

/// The speed that the game says it has.
pub(crate) fn recorded_speed(bot: &Bot) -> Option<f32> {
    finite(bot.vel).map(Vec3::length)
}

/// The way that it wants to go, seen from above: by its wish, or else by a plan that it could follow.
pub(crate) fn heading(bot: &Bot) -> Option<Vec2> {
    match wish(bot) {
        Some(wish) => wish.xz().try_normalize(),
        None => planned_heading(bot),
    }
}

/// The way that its plan leads from here, seen from above.
pub(crate) fn planned_heading(bot: &Bot) -> Option<Vec2> {
    let towards = match Route::of(bot) {
        Some(route) => (route.remaining() > bot.info.arrive_radius()).then(|| route.leg().to),
        None => goal(bot).filter(|_| bot.want.is_unknown() && !has_no_path(bot)),
    };
    (towards? - Vec3::from(bot.pos)).xz().try_normalize()
}

/// Whether it is known to lack a path. One whose points are not recorded is still a path.
pub(crate) fn has_no_path(bot: &Bot) -> bool {
    bot.state.path.is_empty() || matches!(path_status(bot), Some("pending" | "failed"))
}

pub(crate) fn path_status(bot: &Bot) -> Option<&str> {
    bot.state.path.get().map(|path| &*path.status)
}

/// Whether feet at `feet` are on the floor that a goal is on.
pub(crate) fn is_level(bot: &Bot, feet: Vec3, goal: Vec3) -> bool {
    (goal.y - feet.y).abs() <= bot.info.arrive_radius().max(GOAL_HEIGHT_SHARE * bot.info.height())
}

/// Whether a bot with its feet at `feet` is within `range` metres of a goal.
pub(crate) fn reaches(bot: &Bot, feet: Vec3, goal: Vec3, range: f32) -> bool {
    let is_near = goal.xz().distance(feet.xz()) <= range;
    // The centre of something large may be well above the floor around it.
    let is_within_its_bulk = bot.state.goal_radius.value().is_some_and(|it| (goal.y - feet.y).abs() <= it);
    is_near && (is_level(bot, feet, goal) || is_within_its_bulk)
}

/// The radius that thresholds scale with.
pub(crate) fn radius(bot: &Bot) -> f32 {
    bot.info.radius().max(LEAST_RADIUS_METRES)
}
