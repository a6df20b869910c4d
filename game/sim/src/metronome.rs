//! Keeping a match to real time.

use std::thread;
use std::time::{Duration, Instant};

use crate::TICK_HZ;

const BEAT: Duration = Duration::from_nanos(1_000_000_000 / TICK_HZ as u64);
/// Ticks that are late follow at once, up to this much. After longer, as when the machine has
/// slept, the match carries on from where it was.
const MOST_CATCHING_UP: Duration = Duration::from_secs(1);

pub struct Metronome {
    next: Instant,
}

impl Metronome {
    pub fn start() -> Self {
        Self { next: Instant::now() }
    }

    /// Sleeps until the next tick is due.
    pub fn wait(&mut self) {
        thread::sleep(self.time_to_next(Instant::now()));
    }

    fn time_to_next(&mut self, now: Instant) -> Duration {
        let due = if now > self.next + MOST_CATCHING_UP { now } else { self.next };
        self.next = due + BEAT;
        due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_delay_is_made_up_and_a_long_one_is_not() {
        for (delay, ticks_at_once) in [(Duration::from_millis(490), 30), (Duration::from_secs(60), 1)] {
            let mut metronome = Metronome::start();
            let now = metronome.next + delay;
            assert_eq!((0..).take_while(|_| metronome.time_to_next(now).is_zero()).count(), ticks_at_once);
        }
    }
}
