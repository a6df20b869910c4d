use glam::Vec3;

use crate::tuning::watch::WAY_OUT;

/// The passes that a bot has made to and fro since it last got nearer to a goal than ever.
///
/// A crowd or a wall shifts each pass a little to the side, so the ground alone would look fresh.
#[derive(Debug)]
pub(super) struct Passes {
    from: Vec3,
    farthest: Vec3,
    longest: f32,
    has_planned: bool,
    turns: u32,
}

impl Passes {
    pub fn from(pos: Vec3) -> Self {
        Self { from: pos, farthest: pos, longest: 0.0, has_planned: false, turns: 0 }
    }

    /// A pass ends when the bot has come `stride` metres back. With no new plan, that is only a
    /// bend in its path.
    pub fn walk(&mut self, pos: Vec3, stride: f32, has_planned: bool) {
        self.has_planned |= has_planned;
        let (away, length) = (self.from.distance(pos), self.from.distance(self.farthest));
        if away > length {
            self.farthest = pos;
        } else if away < length - stride {
            self.turns += u32::from(std::mem::take(&mut self.has_planned));
            (self.from, self.farthest, self.longest) = (self.farthest, pos, self.longest.max(length));
        }
    }

    /// How often it has turned back, unless this pass is a way out and over `confined` metres long.
    pub fn turns(&self, confined: f32) -> u32 {
        let is_out = self.from.distance(self.farthest) > confined.max(WAY_OUT * self.longest);
        if is_out { 0 } else { self.turns }
    }
}
