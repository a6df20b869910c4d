//! A door in play.

use botscope_world::Door;
use glam::Vec3;

use super::{Character, RULES};
use crate::clock::TICK;
use crate::space::within;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DoorState {
    /// From 0 when shut to 1 when open.
    pub openness: f32,
}

impl DoorState {
    /// Opens while anybody is near, and so never shuts on a body.
    pub fn operate(&mut self, door: &Door, characters: &[Character]) {
        let (min, max) = door.bounds();
        let is_near = |feet: Vec3| within(feet, feet.clamp(min, max).with_y(min.y), RULES.door_range);
        let is_wanted = characters.iter().any(|each| each.is_in_play() && is_near(each.position()));
        let step = TICK / RULES.door_time;
        self.openness = (self.openness + if is_wanted { step } else { -step }).clamp(0.0, 1.0);
    }

    /// The least and greatest corners of its panel.
    pub fn bounds(self, door: &Door) -> (Vec3, Vec3) {
        let ((min, max), slid) = (door.bounds(), door.slide() * self.openness);
        (min + slid, max + slid)
    }

    pub fn is_shut(self) -> bool {
        self.openness == 0.0
    }

    pub fn is_open(self) -> bool {
        self.openness == 1.0
    }

    pub fn name(self) -> &'static str {
        match (self.is_shut(), self.is_open()) {
            (true, _) => "shut",
            (_, true) => "open",
            _ => "moving",
        }
    }
}
