//! Time in play, which stands still while the game is paused.

/// Ticks in a second.
pub const TICK_HZ: u32 = 60;
/// Seconds in a tick.
pub(crate) const TICK: f32 = 1.0 / TICK_HZ as f32;

/// A tick of play, counted from the start of the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tick(pub i64);

impl Tick {
    /// When something that has not happened yet last happened.
    pub const LONG_AGO: Self = Self(-1 << 40);

    /// Seconds; negative if `earlier` is later.
    pub fn since(self, earlier: Self) -> f32 {
        (self.0 - earlier.0) as f32 * TICK
    }

    pub fn after(self, seconds: f32) -> Self {
        Self(self.0 + (seconds * TICK_HZ as f32).round() as i64)
    }

    pub fn is_every(self, ticks: u32) -> bool {
        self.0 % i64::from(ticks) == 0
    }
}
