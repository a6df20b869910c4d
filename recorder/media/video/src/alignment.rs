use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Where a file lies on a clock: its picture at `t` seconds shows the time `start + t * scale`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alignment {
    pub start: f64,
    /// 1 unless the two clocks drift apart.
    pub scale: f64,
}

impl Alignment {
    pub const fn at(start: f64) -> Self {
        Self { start, scale: 1.0 }
    }

    pub fn clock_time(self, file_time: f64) -> f64 {
        self.start + file_time * self.scale
    }

    pub fn file_time(self, clock_time: f64) -> f64 {
        (clock_time - self.start) / self.scale
    }

    pub(crate) fn checked(self) -> Result<Self> {
        if self.start.abs() < 1e12 && (0.01..=100.0).contains(&self.scale) {
            return Ok(self);
        }
        Err(Error::Invalid(format!(
            "the video cannot start at {} s and run at {} times the recording's speed",
            self.start, self.scale
        )))
    }
}
