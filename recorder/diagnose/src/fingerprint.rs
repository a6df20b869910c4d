//! A number that is the same for two runs only if they open with exactly the same moves.

use botscope_trace::Frame;

/// How much movement is taken in. A change of the game that bites later leaves the number as it was.
const SECONDS: f64 = 3.0;

#[derive(Debug, Default)]
pub(crate) struct Fingerprint {
    hasher: crc32fast::Hasher,
    /// Of the positions in the frame before.
    previous: Option<u32>,
    seconds: f64,
}

impl Fingerprint {
    /// Frames in which nobody moves are left out, since any game repeats its countdown.
    pub fn add(&mut self, frame: &Frame, dt: f64) {
        if self.seconds >= SECONDS {
            return;
        }
        let mut positions = crc32fast::Hasher::new();
        frame.bots.iter().flat_map(|bot| bot.pos).for_each(|axis| positions.update(&axis.to_le_bytes()));
        let positions = positions.finalize();
        if self.previous.replace(positions) != Some(positions) {
            self.hasher.update(&positions.to_le_bytes());
            self.seconds += dt;
        }
    }

    /// `None` until it has seen enough.
    pub fn value(&self) -> Option<u32> {
        (self.seconds >= SECONDS).then(|| self.hasher.clone().finalize())
    }
}
