//! Mouse and keys to a body's controls, and the view from its eyes.

use botscope_render::{Camera, Lens, Scene};
use botscope_sim::{Input, RULES};
use botscope_trace::Bot;
use botscope_ui::key_axis;
use botscope_world::Body;
use egui::{InputState, Key};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::live::Sight;

const RADIANS_A_POINT: f32 = 0.0022;
/// With the arrow keys, in radians a second.
const TURN_RATE: f32 = 2.0;
const STEEPEST_PITCH: f32 = 1.5;
const FIELD_OF_VIEW: f32 = 1.15;
/// The eyes follow a step or a crouch over about this long, so that stairs do not judder.
const EYE_LAG_SECONDS: f32 = 0.07;
const OPEN_METRES: f32 = 12.0;

/// The window owns the way that the player faces, so that looking answers at once.
#[derive(Default)]
pub struct FirstPerson {
    yaw: f32,
    pitch: f32,
    eye_level: f32,
    /// The number of deaths before the life that the fields above belong to.
    life: Option<u32>,
}

impl FirstPerson {
    /// Call it for each picture while the player is alive.
    pub fn camera(&mut self, sight: &Sight, me: &Bot, seconds: f32) -> Camera {
        let record = &sight.records[&me.id];
        let feet = Vec3::from(me.pos);
        let eye_level = feet.y + Body::default().eye_height(me.state.crouching.value() == Some(true));
        if self.life != Some(record.deaths) {
            let yaw = open_way(&sight.scene, feet.with_y(eye_level), record.spawn_yaw);
            *self = Self { yaw, pitch: 0.0, eye_level, life: Some(record.deaths) };
        }
        self.eye_level += (eye_level - self.eye_level) * (seconds / EYE_LAG_SECONDS).min(1.0);
        let eye = feet.with_y(self.eye_level);
        let ahead = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_z(self.pitch) * Vec3::X;
        Camera {
            lens: Lens::Perspective { fov: FIELD_OF_VIEW },
            inside: Some(me.id),
            ..Camera::looking(eye, eye + ahead)
        }
    }

    pub fn look(&mut self, input: &InputState) {
        let keys = Vec2::new(
            key_axis(input, Key::ArrowLeft, Key::ArrowRight),
            key_axis(input, Key::ArrowUp, Key::ArrowDown),
        );
        let mouse = input.pointer.motion().unwrap_or_default() * RADIANS_A_POINT;
        let turn = Vec2::new(mouse.x, mouse.y) + keys * TURN_RATE * input.stable_dt.min(0.1);
        self.yaw -= turn.x;
        self.pitch = (self.pitch - turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    pub fn controls(&self, input: &InputState) -> Input {
        let way = Vec3::new(key_axis(input, Key::S, Key::W), 0.0, key_axis(input, Key::A, Key::D));
        let speed = if input.modifiers.shift { RULES.walk_speed } else { RULES.run_speed };
        Input {
            velocity: (Quat::from_rotation_y(self.yaw) * way).xz().normalize_or_zero() * speed,
            yaw: self.yaw,
            pitch: self.pitch,
            crouch: input.key_down(Key::C),
            aim: true,
            fire: input.pointer.primary_down() || input.key_down(Key::Space),
        }
    }
}

/// The nearest yaw that does not face a wall, such as the one that shelters a spawn.
fn open_way(scene: &Scene, eye: Vec3, yaw: f32) -> f32 {
    let is_clear =
        |yaw: f32| scene.cast(eye, eye + Quat::from_rotation_y(yaw) * Vec3::X * OPEN_METRES, None).is_none();
    let mut turns = (0..16_u8).flat_map(|step| [1.0, -1.0].map(|side| yaw + side * f32::from(step) * 0.1));
    turns.find(|&yaw| [-0.15, 0.0, 0.15].iter().all(|margin| is_clear(yaw + margin))).unwrap_or(yaw)
}
