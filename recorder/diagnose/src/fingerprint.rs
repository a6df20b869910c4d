//! A number that is the same for two runs only if their bots make exactly the same moves throughout.

use botscope_trace::Frame;

#[derive(Debug, Default)]
pub(crate) struct Fingerprint {
    hasher: crc32fast::Hasher,
    /// The positions in the frame before, and room for the next.
    previous: Vec<u8>,
    spare: Vec<u8>,
    moves: u64,
}

impl Fingerprint {
    /// Frames in which nobody moves are left out, since loading seldom takes as long twice.
    pub fn add(&mut self, frame: &Frame) {
        self.spare.clear();
        for bot in &frame.bots {
            self.spare.extend_from_slice(bot.pos.map(f32::to_le_bytes).as_flattened());
        }
        if self.spare != self.previous {
            self.hasher.update(&self.spare);
            self.moves += 1;
            std::mem::swap(&mut self.spare, &mut self.previous);
        }
    }

    /// `None` if nobody has moved.
    pub fn value(&self) -> Option<u32> {
        (self.moves > 1).then(|| self.hasher.clone().finalize())
    }
}
