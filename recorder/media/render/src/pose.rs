//! How a bot stands, with sensible guesses where its trace does not say.

use botscope_trace::Bot;
use glam::Vec3;

use crate::History;
use crate::last_seen::valid_feet;

/// Of a bot's standing height.
const CROUCHED: f32 = 0.62;
/// Slower than this, in metres a second, is standing still.
const STILL: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub feet: Vec3,
    /// Its position is NaN or infinite, so `feet` is where it was last seen.
    pub is_lost: bool,
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub radius: f32,
    /// As it stands now.
    pub height: f32,
    pub crouching: bool,
}

impl Pose {
    pub fn of(bot: &Bot, history: &History) -> Self {
        let feet = history.feet_of(bot);
        let mean_velocities = || {
            let earlier = history.recent(f32::MAX).filter(|(age, _)| *age >= 0.1);
            earlier.filter_map(|(age, frame)| Some((feet - valid_feet(frame.bot(bot.id)?)?) / age))
        };
        let velocity = bot.vel.value().map(Vec3::from).or_else(|| mean_velocities().next());
        let yaw = bot.yaw.value().filter(|yaw| yaw.is_finite()).unwrap_or_else(|| {
            let mut hints =
                bot.want.value().map(Vec3::from).into_iter().chain(velocity).chain(mean_velocities());
            hints.find(|hint| hint.with_y(0.0).length() > STILL).map_or(0.0, yaw_of)
        });
        let crouching = bot.state.crouching.value() == Some(true);
        Self {
            feet,
            is_lost: valid_feet(bot).is_none(),
            velocity: velocity.unwrap_or_default(),
            yaw,
            pitch: bot.pitch.value().unwrap_or_default(),
            radius: bot.info.radius().max(0.05),
            height: bot.info.height().max(0.1) * if crouching { CROUCHED } else { 1.0 },
            crouching,
        }
    }

    /// The point above its feet at this share of its height.
    pub fn at(&self, share: f32) -> Vec3 {
        self.feet + Vec3::Y * self.height * share
    }

    pub fn eye(&self) -> Vec3 {
        self.at(0.92)
    }
}

/// Yaw 0 faces +x and turns towards -z; pitch is positive upwards.
pub(crate) fn direction(yaw: f32, pitch: f32) -> Vec3 {
    Vec3::new(yaw.cos() * pitch.cos(), pitch.sin(), -yaw.sin() * pitch.cos())
}

pub(crate) fn yaw_of(direction: Vec3) -> f32 {
    (-direction.z).atan2(direction.x)
}

/// Points on a level circle, from one yaw to another with both ends included.
pub(crate) fn arc(centre: Vec3, radius: f32, from: f32, to: f32) -> impl Iterator<Item = Vec3> + Clone {
    let steps = ((to - from).abs() * 5.0).ceil().clamp(1.0, 32.0);
    (0..=steps as u32)
        .map(move |step| centre + direction(from + (to - from) * step as f32 / steps, 0.0) * radius)
}
