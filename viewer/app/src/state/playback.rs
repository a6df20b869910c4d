//! The cursor, and how it moves by itself.

use std::ops::Range;

pub const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// A live cursor stays this far behind the newest frame, because frames come a second at a time.
const LIVE_LAG_SECONDS: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Backwards,
    Forwards,
}

impl Direction {
    pub fn sign(self) -> f64 {
        match self {
            Self::Backwards => -1.0,
            Self::Forwards => 1.0,
        }
    }

    /// The nearest of `times` that lies this way from `from`.
    pub fn nearest(self, from: f64, times: impl Iterator<Item = f64>) -> Option<f64> {
        let distance = |time: &f64| (time - from) * self.sign();
        times.filter(|time| distance(time) > 1e-4).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Times are in seconds from the first frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    pub cursor: f64,
    /// The time of the last frame.
    pub end: f64,
    pub playing: Option<Direction>,
    pub speed: f64,
    pub looped: Option<Range<f64>>,
    /// Keeps up with a recording that grows.
    pub is_live: bool,
}

impl Playback {
    pub fn new(end: f64) -> Self {
        Self { cursor: 0.0, end, playing: None, speed: 1.0, looped: None, is_live: false }
    }

    pub fn seek(&mut self, seconds: f64) {
        self.cursor = seconds.clamp(0.0, self.end);
        self.is_live = false;
    }

    /// Seeks, and stays there.
    pub fn stop_at(&mut self, seconds: f64) {
        self.seek(seconds);
        self.playing = None;
    }

    /// From the far end, if the cursor has reached the near one.
    pub fn play(&mut self, direction: Direction) {
        match direction {
            Direction::Forwards if self.cursor >= self.end => self.cursor = 0.0,
            Direction::Backwards if self.cursor <= 0.0 => self.cursor = self.end,
            _ => {}
        }
        (self.playing, self.is_live) = (Some(direction), false);
    }

    pub fn toggle(&mut self, direction: Direction) {
        match self.playing {
            Some(playing) if playing == direction => self.stop_at(self.cursor),
            _ => self.play(direction),
        }
    }

    /// As J and L do in an editor: play, and faster with each press.
    pub fn shuttle(&mut self, direction: Direction) {
        let faster = SPEEDS.into_iter().find(|speed| *speed > self.speed).unwrap_or(self.speed);
        self.speed = if self.playing == Some(direction) { faster } else { 1.0 };
        self.play(direction);
    }

    pub fn go_live(&mut self) {
        let cursor = (self.end - LIVE_LAG_SECONDS).max(0.0);
        *self = Self { cursor, playing: Some(Direction::Forwards), is_live: true, ..Self::new(self.end) };
    }

    pub fn advance(&mut self, elapsed: f64) {
        let Some(direction) = self.playing else { return };
        let next = self.cursor + elapsed * self.speed * direction.sign();
        match &self.looped {
            _ if self.is_live && self.end - next > 2.0 * LIVE_LAG_SECONDS => self.go_live(),
            _ if self.is_live => self.cursor = next.min(self.end),
            Some(range) if range.contains(&self.cursor) => {
                self.cursor =
                    (range.start + (next - range.start).rem_euclid(range.end - range.start)).min(self.end);
            }
            Some(range) => self.cursor = range.start,
            None if (0.0..=self.end).contains(&next) => self.cursor = next,
            None => self.stop_at(next),
        }
    }

    /// Whether the cursor moves as time passes. A live one waits at the end for more frames.
    pub fn is_moving(&self) -> bool {
        self.playing.is_some() && !(self.is_live && self.cursor >= self.end)
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Backwards, Forwards};
    use super::*;

    #[test]
    fn a_loop_wraps_both_ways_and_an_end_stops_the_cursor() {
        let mut playback = Playback { cursor: 3.5, looped: Some(2.0..4.0), ..Playback::new(10.0) };
        playback.play(Forwards);
        playback.advance(1.0);
        assert_eq!(playback.cursor, 2.5);
        playback.shuttle(Backwards);
        playback.advance(0.75);
        assert_eq!(playback.cursor, 3.75);
        playback.looped = None;
        (0..9).for_each(|_| playback.shuttle(Backwards));
        playback.advance(0.5);
        assert_eq!((playback.speed, playback.cursor, playback.playing), (16.0, 0.0, None));
    }
}
