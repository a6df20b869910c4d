//! Placing a still camera so that it shows some bots and what holds them.

use botscope_render::{Camera, Cutaway, Scene};
use botscope_trace::{Bot, Frame};
use glam::{Quat, Vec3};

/// Angles round from straight behind the bot, best first. From behind, it hides what stops it.
const TURNS: [f32; 8] = [1.15, -1.15, 0.85, -0.85, 1.5, -1.5, 0.5, -0.5];
/// The same for a door, which from the side is a line.
const TURNS_TO_A_DOOR: [f32; 8] = [0.5, -0.5, 0.3, -0.3, 0.85, -0.85, 1.15, -1.15];
/// Shares of the best distance, with angles above the ground, best first.
const PERCHES: [(f32, f32); 6] = [(1.0, 0.5), (1.0, 0.9), (1.0, 0.2), (0.7, 0.45), (1.5, 0.5), (1.5, 0.25)];
/// The best distance is at least this many of the bot's heights…
const NEAREST_HEIGHTS: f32 = 3.4;
/// …and this many times the reach of what is shown, which leaves room for labels and the banner.
const DISTANCE_PER_REACH: f32 = 2.9;
/// A view from above shows at least this many of the bot's heights from top to bottom.
const OVERHEAD_HEIGHTS: f32 = 5.0;

pub(crate) struct Framing<'a> {
    pub scene: &'a Scene,
    pub frame: &'a Frame,
    pub bot: &'a Bot,
    /// The other bots that must be in clear sight.
    pub others: Vec<&'a Bot>,
    /// The level direction from the bot to what holds it.
    pub ahead: Vec3,
    pub faces_a_door: bool,
    /// Points that must be in the picture. The more of them in clear sight, the better.
    pub points: Vec<Vec3>,
}

impl Framing<'_> {
    /// From the side, or from above if no place there has a clear sight of the bots.
    pub fn camera(&self) -> Camera {
        let (centre, reach) = self.sphere();
        let best_distance = (self.bot.info.height() * NEAREST_HEIGHTS).max(reach * DISTANCE_PER_REACH);
        let turns = if self.faces_a_door { TURNS_TO_A_DOOR } else { TURNS };
        let eyes = PERCHES.into_iter().flat_map(|(share, pitch)| {
            turns.map(|turn| {
                let back = Quat::from_rotation_y(turn) * -self.ahead;
                centre + (back * pitch.cos() + Vec3::Y * pitch.sin()) * best_distance * share
            })
        });
        let hidden =
            |eye: &Vec3| self.points.iter().filter(|it| self.scene.cast(**it, *eye, None).is_some()).count();
        let is_clear = |eye: &Vec3| self.bots().all(|bot| self.sees(bot, *eye)) && self.tells_apart(*eye);
        let eye = eyes.filter(is_clear).min_by_key(hidden);
        eye.map_or_else(|| self.overhead(), |eye| Camera::looking(eye, centre - Vec3::Y * reach * 0.15))
    }

    pub fn overhead(&self) -> Camera {
        let ((centre, reach), height) = (self.sphere(), self.bot.info.height());
        let cutaway =
            Cutaway { above: Vec3::from(self.bot.pos) + Vec3::Y * height * 1.05, radius: f32::INFINITY };
        let metres = (height * OVERHEAD_HEIGHTS).max(reach * DISTANCE_PER_REACH);
        Camera { cutaway: Some(cutaway), ..Camera::top_down(centre, metres) }
    }

    fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.others.iter().copied().chain([self.bot])
    }

    /// The middle of all that is shown, and how far from there it reaches.
    fn sphere(&self) -> (Vec3, f32) {
        let bodies = self.bots().flat_map(|bot| [0.0, 1.0].map(|share| up(bot, share)));
        let points = Vec::from_iter(bodies.chain(self.points.iter().copied()));
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| points.iter().copied().fold(points[0], pick));
        let centre = min.midpoint(max);
        (centre, points.iter().map(|point| point.distance(centre)).fold(0.0, f32::max))
    }

    /// Whether the nearest of the others stands beside the bot in the picture, and not in line with it.
    fn tells_apart(&self, eye: Vec3) -> bool {
        let feet = up(self.bot, 0.0);
        let across = (eye - feet).cross(Vec3::Y).normalize_or_zero();
        let offsets = self.others.iter().map(|other| up(other, 0.0) - feet);
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
        nearest.is_none_or(|offset| offset.dot(across).abs() >= offset.with_y(0.0).length() * 0.7)
    }

    /// Whether all of a bot is in sight, from its feet to its head and from side to side.
    fn sees(&self, bot: &Bot, eye: Vec3) -> bool {
        let radius = bot.info.radius();
        let aside = (eye - up(bot, 0.0)).cross(Vec3::Y).normalize_or_zero() * radius * 0.6;
        let is_in_a_prop =
            |point: Vec3| self.frame.props.iter().any(|prop| prop.distance(point.into()) < radius * 0.25);
        [up(bot, 0.15) + aside, up(bot, 0.15) - aside, up(bot, 0.9)].into_iter().all(|from| {
            // Steps along the ray, from outside the bot, which may itself touch a prop.
            let mut along = (2..=20).map(|step| from.lerp(eye, step as f32 / 20.0));
            self.scene.cast(from, eye, None).is_none() && !along.any(is_in_a_prop)
        })
    }
}

/// The point above a bot's feet at this share of its height.
pub(crate) fn up(bot: &Bot, share: f32) -> Vec3 {
    Vec3::from(bot.pos) + Vec3::Y * bot.info.height() * share
}
