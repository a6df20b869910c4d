//! The bounded hand-over from the game's thread to the encoder's: two tapes that swap places.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::Pace;
use crate::{
    Draft, Error, FrameNumber, Gap,
    draft::{Joiner, Tape},
};

/// How often the encoder looks for frames. It is not woken for each, which would cost the game a
/// system call a frame.
const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Complete,
    Crashed,
}

pub(super) struct Queue {
    room: usize,
    state: Mutex<State>,
    wakes_encoder: Condvar,
    wakes_game: Condvar,
}

#[derive(Default)]
struct State {
    tape: Tape,
    /// The first and last frame that were dropped since the last one on the tape.
    dropped: Option<(FrameNumber, FrameNumber)>,
    /// The bots and props that those frames introduced, which the next one introduces in their place.
    joined_meanwhile: Vec<Joiner>,
    /// The encoder has been told that there is work, and has yet to take it.
    urgent: bool,
    flushes_asked: u64,
    flushes_done: u64,
    ending: Option<Ending>,
    /// The first failure, until it has been reported.
    failure: Option<Error>,
    /// Its message, for every report after the first.
    stopped_by: Option<String>,
}

/// What the encoder is to do once it has encoded the tape that came with this.
pub(super) struct Orders {
    /// Write everything, then report this number to [`Queue::flushed`].
    pub flush: Option<u64>,
    pub ending: Option<Ending>,
    /// Frames that were dropped at the very end, which no later frame can mark.
    pub last_gap: Option<Gap>,
}

impl Queue {
    pub fn new(room: usize) -> Self {
        let state = Mutex::new(State { tape: Tape::with_room(room), ..State::default() });
        Self { room, state, wakes_encoder: Condvar::new(), wakes_game: Condvar::new() }
    }

    /// The panic hook uses the queue, so a poisoned lock must not stop it.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn push(&self, draft: &Draft, pace: Pace) -> Result<(), Error> {
        let needed = draft.tape.bytes() + Tape::FRAME_START_BYTES;
        // An empty tape takes any frame, so that one larger than the queue is not lost.
        let full = |state: &mut State| {
            state.stopped_by.is_none() && !state.tape.is_empty() && state.tape.bytes() + needed > self.room
        };
        let mut state = self.lock();
        if pace == Pace::Headless {
            state = self.wakes_game.wait_while(state, full).unwrap_or_else(PoisonError::into_inner);
        }
        state.outcome()?;
        if full(&mut state) {
            let first = state.dropped.map_or(draft.frame, |(first, _)| first);
            state.dropped = Some((first, draft.frame));
            state.joined_meanwhile.extend_from_slice(draft.tape.joined());
            return Ok(());
        }
        let dropped_since = state.dropped.take().map(|(first, _)| first);
        state.tape.begin_frame(draft.frame, draft.time, dropped_since);
        if dropped_since.is_some() {
            state.join_late();
        }
        state.tape.append(&draft.tape);
        if !state.urgent && state.tape.bytes() > self.room / 8 {
            self.wake_encoder(state);
        }
        Ok(())
    }

    #[cold]
    fn wake_encoder(&self, mut state: MutexGuard<'_, State>) {
        state.urgent = true;
        drop(state);
        self.wakes_encoder.notify_one();
    }

    /// Waits a moment for frames, then swaps them for the encoder's empty tape.
    pub fn take(&self, tape: &mut Tape) -> Orders {
        let waited = self.wakes_encoder.wait_timeout_while(self.lock(), POLL, |state| !state.urgent);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.urgent = false;
        std::mem::swap(&mut state.tape, tape);
        self.wakes_game.notify_all();
        let last_gap = state.dropped.filter(|_| state.ending.is_some());
        Orders {
            flush: Some(state.flushes_asked).filter(|&asked| asked > state.flushes_done),
            ending: state.ending,
            last_gap: last_gap.map(|(first, last)| Gap::new(first.0, last.0 + 1, "dropped")),
        }
    }

    /// Has every queued frame written, and waits for that no longer than `patience`.
    pub fn flush(&self, patience: Duration) {
        let mut state = self.lock();
        state.flushes_asked += 1;
        let asked = state.flushes_asked;
        self.wake_encoder(state);
        let pending = |state: &mut State| state.flushes_done < asked && state.stopped_by.is_none();
        drop(self.wakes_game.wait_timeout_while(self.lock(), patience, pending));
    }

    pub fn flushed(&self, flush: u64) {
        self.lock().flushes_done = flush;
        self.wakes_game.notify_all();
    }

    pub fn end(&self, ending: Ending) {
        let mut state = self.lock();
        state.ending = Some(ending);
        self.wake_encoder(state);
    }

    pub fn fail(&self, failure: Error) {
        let mut state = self.lock();
        if state.stopped_by.is_none() {
            state.stopped_by = Some(failure.to_string());
            state.failure = Some(failure);
        }
        self.wakes_game.notify_all();
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.lock().tape.is_empty()
    }

    pub fn outcome(&self) -> Result<(), Error> {
        self.lock().outcome()
    }
}

impl State {
    #[cold]
    fn join_late(&mut self) {
        self.joined_meanwhile.drain(..).for_each(|joiner| self.tape.join(joiner));
    }

    fn outcome(&mut self) -> Result<(), Error> {
        match &self.stopped_by {
            None => Ok(()),
            Some(message) => Err(self.failure.take().unwrap_or_else(|| Error::Stopped(message.clone()))),
        }
    }
}
