//! Where a bot is along its plan.

use std::sync::Arc;

use botscope_trace::{Bot, Path};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Slower than this, in metres a second, a bot does not want to move.
const STILL: f32 = 0.1;

/// A straight stretch of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub from: Vec3,
    pub to: Vec3,
}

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
        Some(route)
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

pub(crate) fn goal(bot: &Bot) -> Option<Vec3> {
    bot.state.goal.value().map(Vec3::from)
}

/// The point that the bot should be moving towards now.
pub(crate) fn next_point(bot: &Bot) -> Option<Vec3> {
    Route::of(bot).map(|route| route.leg().to).or_else(|| goal(bot))
}

/// The speed that it asks for, if it is known to ask for any.
pub(crate) fn wanted_speed(bot: &Bot) -> Option<f32> {
    bot.want.value().map(|want| Vec3::from(want).length()).filter(|&speed| speed > STILL)
}

/// The way that it wants to go, seen from above: by its wish, or else by a plan that it could follow.
pub(crate) fn heading(bot: &Bot) -> Option<Vec2> {
    if let Some(want) = bot.want.value().filter(|_| wanted_speed(bot).is_some()) {
        return Vec3::from(want).xz().try_normalize();
    }
    planned_heading(bot)
}

/// The way that its plan leads from here, seen from above.
pub(crate) fn planned_heading(bot: &Bot) -> Option<Vec2> {
    let towards = match Route::of(bot) {
        Some(route) => (route.remaining() > bot.info.arrive_radius()).then(|| route.leg().to),
        None => goal(bot).filter(|_| bot.want.is_unknown() && bot.state.path.is_unknown()),
    };
    (towards? - Vec3::from(bot.pos)).xz().try_normalize()
}

/// Whether a bot with its feet at `feet` has arrived at a goal, give or take `slack` metres.
pub(crate) fn reaches(bot: &Bot, feet: Vec3, goal: Vec3, slack: f32) -> bool {
    let arrive = bot.info.arrive_radius();
    // A goal is often a point on another body, or a marker that floats above the floor.
    let level = (goal.y - feet.y).abs() <= arrive.max(0.6 * bot.info.height());
    level && goal.xz().distance(feet.xz()) <= arrive + slack
}

/// The radius that thresholds scale with. A point-sized bot still needs some tolerance.
pub(crate) fn radius(bot: &Bot) -> f32 {
    bot.info.radius().max(0.05)
}
