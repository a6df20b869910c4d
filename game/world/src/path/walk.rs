//! Proves a path by walking it through the movement code.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Path;
use crate::{Level, Refusal, Stance};

/// Metres per second.
const SPEED: f32 = 4.0;
/// Seconds.
const TICK: f32 = 1.0 / 60.0;
/// A leg is given up after twice the time that it should take, and this many ticks more.
const PATIENCE: u32 = 60;
/// How far from the path's own height the walker may end, in metres.
const SAME_FLOOR: f32 = 0.9;
/// Metres.
const SLIVER: f32 = 2e-3;

/// How a walk along a path ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk {
    /// Whether the walker passed every point of the path, on the right floor.
    pub arrived: bool,
    pub end: Vec3,
    /// The last thing that it ran into.
    pub refusal: Option<Refusal>,
}

impl Level {
    /// Sends the level's own body straight from each point of a path to the next.
    pub fn walk(&self, path: &Path) -> Walk {
        let body = self.body();
        let near = body.radius / 8.0 + 2e-4;
        let mut stance = Stance::standing_at(path.points.first().copied().unwrap_or_default());
        let mut refusal = None;
        let mut reach = |point: &Vec3| {
            let ticks = 2.0 * stance.position.xz().distance(point.xz()) / (SPEED * TICK);
            let mut is_blocked = false;
            (0..ticks as u32 + PATIENCE).any(|_| {
                let ahead = point.xz() - stance.position.xz();
                if ahead.length() <= near && (point.y - stance.position.y).abs() <= SAME_FLOOR {
                    return true;
                }
                let step = self.step(body, stance, velocity(ahead, is_blocked), false, TICK);
                is_blocked = step.refusals().next().is_some();
                (stance, refusal) = (step.stance, step.refusals().next().or(refusal));
                false
            })
        };
        let arrived = !path.points.is_empty() && path.points.iter().all(&mut reach);
        Walk { arrived, end: stance.position, refusal }
    }
}

/// A sliver along one axis is lost to rounding when it is spread over a long leg, which can keep a point on
/// the very line of a wall. So a walker that is blocked covers it at once.
fn velocity(ahead: Vec2, is_blocked: bool) -> Vec2 {
    let (at_once, sliver) = (ahead / TICK, if is_blocked { SLIVER } else { 0.0 });
    Vec2::select(ahead.abs().cmplt(Vec2::splat(sliver)), at_once, at_once.clamp_length_max(SPEED))
}
