//! Which moment of a trace the screen shows, worked out from when its frames arrive.
//!
//! A game's clock is not the wall's: it stands still while the game loads, and falls behind in a hitch.
//! Frames arrive in batches. A game that keeps up gives one at a time. One that draws slowly runs several
//! ticks at once and then draws the last of them. A writer with a buffer gives a long batch now and then.

use std::collections::VecDeque;

/// In seconds, as all here: from a frame being written to its being on the screen. A game takes one
/// turn of the screen to draw it, and one more to present it.
const DRAWING: f64 = 2.0 / 60.0;
/// Engines run at most about this much game time before they draw. A longer batch comes from a buffer.
const LONGEST_CATCH_UP: f64 = 0.15;
/// A batch that is this old takes no more frames.
const SETTLING: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
struct Batch {
    /// When its first and its last frame arrived.
    began: f64,
    arrived: f64,
    /// On the trace's clock: its last frame, and the last of the batch before.
    time: f64,
    after: f64,
    frames: u32,
}

impl Batch {
    fn span(&self) -> f64 {
        self.time - self.after
    }

    fn is_catch_up(&self) -> bool {
        self.frames > 1 && self.span() <= LONGEST_CATCH_UP
    }

    /// However long it is, it is not from a buffer if the game kept up until then.
    fn ends_a_hitch(&self, before: &Self) -> bool {
        self.frames > 1 && before.span() > 0.0 && before.span() <= LONGEST_CATCH_UP
    }
}

#[derive(Default)]
pub(super) struct FrameClock {
    batches: VecDeque<Batch>,
}

impl FrameClock {
    /// The frame of `time` has arrived at `wall`.
    pub fn add(&mut self, wall: f64, time: f64) {
        let after = self.batches.back().map_or(time, |last| last.time);
        let mut batch = Batch { began: wall, arrived: wall, time, after, frames: 1 };
        // What comes at more than twice the speed of play belongs with what came before.
        while let Some(last) = self.batches.back()
            && wall - last.arrived < batch.span() / 2.0
            && wall - last.began < SETTLING
        {
            batch =
                Batch { began: last.began, after: last.after, frames: last.frames + batch.frames, ..batch };
            self.batches.pop_back();
        }
        self.batches.push_back(batch);
    }

    /// Up to when the answers will not change, if all that arrived by `now` has been added.
    pub fn known_until(&self, now: f64) -> Option<f64> {
        self.batches.iter().rfind(|batch| now - batch.began >= SETTLING).map(|batch| batch.arrived)
    }

    /// Nothing earlier will be asked for.
    pub fn forget_before(&mut self, wall: f64) {
        while self.batches.get(1).is_some_and(|next| next.arrived < wall) {
            self.batches.pop_front();
        }
    }

    /// How far the game had come at `wall`. It needs a frame.
    pub fn played_at(&self, wall: f64) -> f64 {
        match self.around(wall) {
            (Some(last), Some(next)) => last.time + next.span() * share(wall, last, next),
            (Some(only), None) | (None, Some(only)) => only.time + wall - only.arrived,
            (None, None) => wall,
        }
    }

    /// The time of the frame that is on the screen at `wall`.
    pub fn shown_at(&self, wall: f64) -> f64 {
        match self.around(wall) {
            // While the game draws its last batch, the screen still has the batch before. Pictures of one
            // frame are spread over it, since no two can have the same time.
            (Some(last), Some(next))
                if last.is_catch_up() || next.is_catch_up() || next.ends_a_hitch(last) =>
            {
                let drawn =
                    last.time - if last.span() > LONGEST_CATCH_UP { next.span() } else { last.span() };
                drawn + next.span() / f64::from(next.frames) * share(wall, last, next)
            }
            _ => self.played_at(wall) - DRAWING,
        }
    }

    fn around(&self, wall: f64) -> (Option<&Batch>, Option<&Batch>) {
        let next = self.batches.partition_point(|batch| batch.arrived <= wall);
        (next.checked_sub(1).map(|last| &self.batches[last]), self.batches.get(next))
    }
}

fn share(wall: f64, last: &Batch, next: &Batch) -> f64 {
    (wall - last.arrived) / (next.arrived - last.arrived)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a game at 60 Hz whose frames arrive when `arrival` says.
    fn clock(frames: u32, arrival: impl Fn(f64) -> f64) -> impl Fn(f64) -> i64 {
        let mut clock = FrameClock::default();
        (0..frames).map(f64::from).for_each(|frame| clock.add(arrival(frame), frame / 60.0));
        move |wall| (clock.shown_at(wall) * 60.0 + 1e-6).floor() as i64
    }

    #[test]
    fn a_hitch_moves_only_what_comes_after_it() {
        let shown = clock(600, |frame| 7.0 + frame / 60.0 + if frame > 300.0 { 2.0 } else { 0.0 });
        assert_eq!([8.005, 13.0, 15.005].map(shown), [58, 298, 358]);
    }

    #[test]
    fn frames_that_catch_up_after_a_hitch_were_never_on_the_screen() {
        let arrival = |frame: f64| if frame > 300.0 { frame.max(320.0) + 10.0 } else { frame };
        let shown = clock(600, |frame| arrival(frame) / 60.0 + frame * 1e-7);
        assert_eq!([5.05, 5.45, 6.005].map(shown), [299, 299, 348]);
    }

    #[test]
    fn a_game_that_draws_slowly_shows_the_batch_before_the_one_that_it_is_drawing() {
        let shown = clock(600, |frame| (frame / 6.0).ceil() / 10.0 + frame * 1e-6);
        assert_eq!([1.01, 1.09, 1.11].map(shown), [54, 54, 60]);
    }

    #[test]
    fn a_buffer_and_a_late_header_delay_nothing() {
        let buffered = clock(601, |frame| (frame / 60.0).ceil() + frame * 1e-7);
        assert_eq!([2.505, 7.255].map(buffered), [148, 433]);
        let late = clock(600, |frame| (frame / 60.0).max(5.0) + frame * 1e-7);
        assert!([(1.005, 58), (6.005, 358)].iter().all(|&(wall, frame)| (late(wall) - frame).abs() <= 1));
    }
}
