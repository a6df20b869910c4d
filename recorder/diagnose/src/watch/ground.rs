use std::collections::VecDeque;

use glam::Vec3;

use crate::tuning::watch::{REMEMBERED_STRIDES, REPEAT_COSINE, REPEAT_SHARE};

/// The ground that a bot has covered on its errand, and which way it went over it.
///
/// Direction matters: turning back from a closed door covers new ground, and trying the door a
/// second time does not.
#[derive(Debug, Default)]
pub(super) struct Ground {
    strides: VecDeque<Stride>,
    from: Option<Vec3>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    end: Vec3,
    pub direction: Vec3,
    pub metres: f32,
    pub is_fresh: bool,
}

impl Ground {
    /// The stride that ends here, once the bot is `length` metres from the end of the last.
    pub fn walk(&mut self, pos: Vec3, length: f32) -> Option<Stride> {
        let span = pos - *self.from.get_or_insert(pos);
        if span.length() < length {
            return None;
        }
        let (direction, near) = (span.normalize(), REPEAT_SHARE * span.length());
        let repeats =
            |old: &Stride| old.end.distance(pos) < near && old.direction.dot(direction) > REPEAT_COSINE;
        let stride = Stride {
            end: pos,
            direction,
            metres: span.length(),
            is_fresh: !self.strides.iter().any(repeats),
        };
        if stride.is_fresh {
            if self.strides.len() == REMEMBERED_STRIDES {
                self.strides.pop_front();
            }
            self.strides.push_back(stride);
        }
        self.from = Some(pos);
        Some(stride)
    }

    /// Goes on from a place that the bot did not walk to.
    pub fn land(&mut self, pos: Vec3) {
        self.from = Some(pos);
    }

    pub fn forget(&mut self) {
        self.strides.clear();
    }
}
