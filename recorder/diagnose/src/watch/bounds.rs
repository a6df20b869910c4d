use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec3, Vec4};

use super::sample::Sample;

/// The room that some spots take up, measured along both axes and both diagonals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    low: Vec4,
    high: Vec4,
    bottom: f32,
    top: f32,
}

impl Bounds {
    pub const EMPTY: Self =
        Self { low: Vec4::INFINITY, high: Vec4::NEG_INFINITY, bottom: f32::INFINITY, top: f32::NEG_INFINITY };

    pub fn of<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> Self {
        samples.into_iter().fold(Self::EMPTY, |bounds, sample| bounds.with(sample.spot))
    }

    pub fn with(self, Vec3 { x, y, z }: Vec3) -> Self {
        let along = Vec4::new(x, z, (x + z) * FRAC_1_SQRT_2, (x - z) * FRAC_1_SQRT_2);
        Self {
            low: self.low.min(along),
            high: self.high.max(along),
            bottom: self.bottom.min(y),
            top: self.top.max(y),
        }
    }

    pub fn width(self) -> f32 {
        (self.high - self.low).max_element().max(0.0)
    }

    pub fn height(self) -> f32 {
        (self.top - self.bottom).max(0.0)
    }

    /// How far apart the farthest two spots are.
    pub fn extent(self) -> f32 {
        self.width().hypot(self.height())
    }
}
