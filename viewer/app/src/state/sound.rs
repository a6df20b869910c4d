//! What is heard while the cursor moves.

use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use botscope_video::Cue;

use super::playback::{Direction, Playback};
use crate::load::player::{self, Playing};

/// Sound keeps its pitch at these speeds. At any other, and backwards, there is none.
const AUDIBLE_SPEEDS: RangeInclusive<f64> = 0.5..=2.0;

pub struct Player {
    orders: Sender<Option<Playing>>,
    problem: Arc<Mutex<Option<String>>>,
    is_playing: bool,
}

impl Player {
    /// No device is opened until there is something to hear.
    pub fn new() -> Self {
        let (orders, received) = mpsc::channel();
        let problem = Arc::<Mutex<_>>::default();
        let told = problem.clone();
        thread::spawn(move || {
            player::play(&received, |problem| *told.lock().unwrap_or_else(PoisonError::into_inner) = problem)
        });
        Self { orders, problem, is_playing: false }
    }

    /// Call it in each frame of the window. The cursor counts from `origin` on the clock of the cues.
    pub fn follow(&mut self, cues: Arc<[Cue]>, playback: &Playback, origin: f64) {
        let Playback { cursor, speed, playing, .. } = *playback;
        let goes_forwards = playback.is_moving() && playing == Some(Direction::Forwards);
        let is_heard = goes_forwards && AUDIBLE_SPEEDS.contains(&speed) && !cues.is_empty();
        if std::mem::replace(&mut self.is_playing, is_heard) || is_heard {
            let playing = Playing { cues, seconds: origin + cursor, at: Instant::now(), speed };
            // A thread that panicked has said so already.
            let _ = self.orders.send(is_heard.then_some(playing));
        }
    }

    /// Why nothing was heard when it was last tried.
    pub fn problem(&self) -> Option<String> {
        self.problem.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
