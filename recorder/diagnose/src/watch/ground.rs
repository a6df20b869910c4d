use std::collections::VecDeque;

use glam::Vec3;

/// Enough for a loop of a few hundred metres.
const REMEMBERED_STRIDES: usize = 256;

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
    pub is_fresh: bool,
}

impl Ground {
    /// The stride that ends here, once the bot is `length` metres from the end of the last.
    pub fn walk(&mut self, pos: Vec3, length: f32) -> Option<Stride> {
        let span = pos - *self.from.get_or_insert(pos);
        if span.length() < length {
            return None;
        }
        let (direction, near) = (span.normalize(), 0.9 * span.length());
        let repeats = |old: &Stride| old.end.distance(pos) < near && old.direction.dot(direction) > 0.3;
        let stride = Stride { end: pos, direction, is_fresh: !self.strides.iter().any(repeats) };
        if stride.is_fresh {
            if self.strides.len() == REMEMBERED_STRIDES {
                self.strides.pop_front();
            }
            self.strides.push_back(stride);
        }
        self.from = Some(pos);
        Some(stride)
    }

    pub fn forget(&mut self) {
        self.strides.clear();
    }
}
