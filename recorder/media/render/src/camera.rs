//! A point of view as plain data, and the ways that a user moves one.

use std::f32::consts::FRAC_PI_3;

use botscope_trace::{Bot, BotId, Frame};
use glam::{Vec2, Vec3};

use crate::History;
use crate::pose::{Pose, direction, yaw_of};

/// Short of straight up or down, where yaw has no meaning.
const STEEPEST_PITCH: f32 = 1.55;
/// In radians from the vertical. Any less tells no heading.
const LEAST_TILT: f32 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// With this vertical field of view.
    Perspective { fov: f32 },
    /// Straight down on the target with -z at the top, showing this many metres from top to bottom.
    TopDown { metres: f32 },
}

/// The part of the level that is left out to show what is under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutaway {
    /// Everything higher than this point goes…
    pub above: Vec3,
    /// …out to this distance from it, measured level. Infinity slices the whole level.
    pub radius: f32,
}

impl Cutaway {
    /// Opens the floors and roofs over a bot's head.
    pub fn over(bot: &Bot, history: &History) -> Self {
        Self { above: history.feet_of(bot) + Vec3::Y * (bot.info.height() + 0.15), radius: 14.0 }
    }

    pub(crate) fn removes(&self, point: Vec3) -> bool {
        point.y > self.above.y && (point - self.above).with_y(0.0).length() < self.radius
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// In the middle of the picture, and what an orbit turns around.
    pub target: Vec3,
    pub lens: Lens,
    pub cutaway: Option<Cutaway>,
    /// The bot whose eyes these are. Its own figure is not drawn.
    pub inside: Option<BotId>,
}

impl Camera {
    pub fn looking(eye: Vec3, target: Vec3) -> Self {
        Self { eye, target, lens: Lens::Perspective { fov: FRAC_PI_3 }, cutaway: None, inside: None }
    }

    /// The view that the video of this frame shows, if the game recorded it.
    pub fn recorded(frame: &Frame) -> Option<Self> {
        let camera = frame.camera.get()?;
        let eye = Vec3::from(camera.pos);
        let holds_the_eye = |bot: &&Bot| {
            let offset = eye - Vec3::from(bot.pos);
            offset.with_y(0.0).length() < bot.info.radius()
                && (0.0..bot.info.height() + 0.1).contains(&offset.y)
        };
        Some(Self {
            lens: Lens::Perspective { fov: camera.fov },
            inside: frame.bots.iter().find(holds_the_eye).map(|bot| bot.id),
            ..Self::looking(eye, camera.target.into())
        })
    }

    pub fn eyes(bot: &Bot, history: &History) -> Self {
        let pose = Pose::of(bot, history);
        let ahead = direction(pose.yaw, pose.pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH));
        Self { inside: Some(bot.id), ..Self::looking(pose.eye(), pose.eye() + ahead * 5.0) }
    }

    pub fn top_down(target: Vec3, metres: f32) -> Self {
        Self { lens: Lens::TopDown { metres }, ..Self::looking(target + Vec3::Y * metres, target) }
    }

    pub(crate) fn forward(&self) -> Vec3 {
        match self.lens {
            Lens::TopDown { .. } => Vec3::NEG_Y,
            Lens::Perspective { .. } => (self.target - self.eye).normalize_or(Vec3::X),
        }
    }

    /// A camera that looks straight down has +x on its right, whatever rounding has done to its position.
    pub(crate) fn right(&self) -> Vec3 {
        let level = self.forward().cross(Vec3::Y);
        if level.length() > LEAST_TILT { level.normalize() } else { Vec3::X }
    }

    pub(crate) fn up(&self) -> Vec3 {
        self.right().cross(self.forward())
    }

    /// Swings the eye around the target, turning the view by these angles.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.eye = self.target - self.turned(yaw, pitch);
    }

    /// Turns on the spot: left for a positive `yaw`, up for a positive `pitch`.
    pub fn turn(&mut self, yaw: f32, pitch: f32) {
        self.target = self.eye + self.turned(yaw, pitch);
    }

    /// Moves by metres to the right (x), upwards (y) and forwards (z).
    pub fn fly(&mut self, metres: Vec3) {
        self.shift(self.right() * metres.x + Vec3::Y * metres.y + self.forward() * metres.z);
    }

    /// Drags the scene to the right and down, by shares of the picture's height.
    pub fn pan(&mut self, drag: Vec2) {
        let metres = match self.lens {
            Lens::TopDown { metres } => metres,
            Lens::Perspective { fov } => 2.0 * (fov / 2.0).tan() * self.eye.distance(self.target),
        };
        self.shift((self.up() * drag.y - self.right() * drag.x) * metres);
    }

    /// Above 1 goes nearer.
    pub fn zoom(&mut self, factor: f32) {
        let closer = |metres: f32| (metres / factor).clamp(0.5, 20_000.0);
        if let Lens::TopDown { metres } = &mut self.lens {
            *metres = closer(*metres);
        }
        self.eye = self.target - self.forward() * closer(self.eye.distance(self.target));
    }

    /// Keeps the angle and distance, and looks at another point.
    pub fn centre_on(&mut self, target: Vec3) {
        self.shift(target - self.target);
    }

    fn shift(&mut self, offset: Vec3) {
        self.eye += offset;
        self.target += offset;
    }

    /// From the eye to the target, after a turn.
    fn turned(&self, yaw: f32, pitch: f32) -> Vec3 {
        if matches!(self.lens, Lens::TopDown { .. }) {
            return self.target - self.eye;
        }
        let forward = self.forward();
        let pitch = (forward.y.clamp(-1.0, 1.0).asin() + pitch).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        direction(yaw_of(forward) + yaw, pitch) * self.eye.distance(self.target)
    }
}
