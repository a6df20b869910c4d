//! The size and legs of a character.

use serde::{Deserialize, Serialize};

/// An upright cylinder and what it can climb. A navmesh is baked for one body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Metres; 0 is a point.
    pub radius: f32,
    /// Metres, standing.
    pub height: f32,
    /// Metres, crouched.
    pub crouch_height: f32,
    /// The highest step that it walks up or down, in metres.
    pub max_step: f32,
    /// The steepest slope that it walks up, as rise over run: 1 is 45 degrees.
    pub max_gradient: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self { radius: 0.4, height: 1.8, crouch_height: 1.1, max_step: 0.45, max_gradient: 1.0 }
    }
}

impl Body {
    /// How far the eyes are below the top of the head, in metres.
    const BROW: f32 = 0.15;

    /// From the feet to the top of the head.
    pub fn stature(&self, crouched: bool) -> f32 {
        if crouched { self.crouch_height } else { self.height }
    }

    /// From the feet to the eyes.
    pub fn eye_height(&self, crouched: bool) -> f32 {
        self.stature(crouched) - Self::BROW
    }
}
