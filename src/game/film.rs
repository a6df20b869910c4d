//! Filming a game's window into its recordings, on their own clocks.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender, TryRecvError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::Result;
use botscope_video::{Area, Piece, ScreenFile, ScreenRecorder};

use super::frame_clock::FrameClock;
use crate::{capturing, open::warn};

/// A piece waits for the frames that tell its time. If none come for this long, it is of no frame.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

/// A frame that has just been read from the game.
pub(super) struct Arrival {
    /// Rises with each level.
    pub level: usize,
    pub recording: Arc<Path>,
    pub at: Instant,
    /// On that recording's clock.
    pub time: f64,
}

/// It goes on until every sender of arrivals has gone.
pub(super) struct Film {
    pub arrivals: Sender<Arrival>,
    thread: JoinHandle<Result<()>>,
}

impl Film {
    pub fn start(recorder: ScreenRecorder, process: u32) -> Self {
        let (arrivals, arrived) = mpsc::channel();
        let job = Job { recorder, started: Instant::now(), waiting: VecDeque::new(), level: None };
        Self { arrivals, thread: thread::spawn(move || job.run(&Area::Program(process), &arrived)) }
    }

    /// Waits for the last pictures. A fault is only a warning, since the trace is worth more.
    pub fn finish(self) {
        drop(self.arrivals);
        if let Err(error) = self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            warn(format!("the video ends early: {error:#}"));
        }
    }
}

struct Job {
    recorder: ScreenRecorder,
    /// What the frame clocks count the wall's time from.
    started: Instant,
    waiting: VecDeque<Piece>,
    level: Option<Level>,
}

struct Level {
    number: usize,
    recording: PathBuf,
    clock: FrameClock,
    file: Option<ScreenFile>,
    /// The time of the first frame, and then of the latest picture.
    filmed_until: f64,
    /// Pictures are left out until the next keyframe.
    is_skipping: bool,
}

impl Job {
    fn run(mut self, area: &Area, arrived: &Receiver<Arrival>) -> Result<()> {
        loop {
            // A game may open with a splash screen, or settle on its size only once it has loaded.
            if !self.recorder.is_filming() || (self.level.is_none() && self.recorder.is_resized()) {
                self.recorder.film(area)?;
                self.waiting.clear();
            }
            self.waiting.extend(self.recorder.pieces()?);
            self.recorder.take_warnings().into_iter().for_each(warn);
            let now = Instant::now();
            if !self.take_arrivals(arrived)? {
                break;
            }
            let known = self.level.as_ref().and_then(|level| level.clock.known_until(self.wall(now)));
            self.write_until(known.map(|known| known - Piece::BETWEEN_KEYFRAMES.as_secs_f64()))?;
            while self.waiting.pop_front_if(|piece| piece.at.elapsed() > LONGEST_WAIT).is_some() {
                self.level.iter_mut().for_each(|level| level.is_skipping = true);
            }
        }
        self.recorder.stop();
        self.waiting.extend(self.recorder.pieces()?);
        self.finish_level()?;
        match self.recorder.describe() {
            Some(video) => {
                say!("botscope: filmed {video}; {}", capturing::dropped(self.recorder.counts()))
            }
            None => warn(format!("the game showed no window to film. {}", ScreenRecorder::window_advice())),
        }
        Ok(())
    }

    /// Whether more may come.
    fn take_arrivals(&mut self, arrived: &Receiver<Arrival>) -> Result<bool> {
        loop {
            let Arrival { level: number, recording, at, time } = match arrived.try_recv() {
                Ok(arrival) => arrival,
                Err(lack) => return Ok(lack == TryRecvError::Empty),
            };
            if self.level.as_ref().is_some_and(|level| level.number < number) {
                self.finish_level()?;
            }
            let wall = self.wall(at);
            let level = self.level.get_or_insert_with(|| Level {
                number,
                recording: recording.to_path_buf(),
                clock: FrameClock::default(),
                file: None,
                filmed_until: time,
                is_skipping: true,
            });
            if level.number == number {
                level.clock.add(wall, time);
            }
        }
    }

    fn write_until(&mut self, until: Option<f64>) -> Result<()> {
        let (Some(level), Some(until), started) = (&mut self.level, until, self.started) else {
            return Ok(());
        };
        let wall = |piece: &Piece| piece.at.saturating_duration_since(started).as_secs_f64();
        while let Some(piece) = self.waiting.pop_front_if(|piece| wall(piece) <= until) {
            level.write(wall(&piece), piece, &self.recorder)?;
        }
        level.clock.forget_before(until - LONGEST_WAIT.as_secs_f64());
        Ok(())
    }

    fn finish_level(&mut self) -> Result<()> {
        self.write_until(self.level.as_ref().and_then(|level| level.clock.known_until(f64::MAX)))?;
        Ok(self.level.take().and_then(|level| level.file).map_or(Ok(()), ScreenFile::finish)?)
    }

    fn wall(&self, at: Instant) -> f64 {
        at.saturating_duration_since(self.started).as_secs_f64()
    }
}

impl Level {
    fn write(&mut self, wall: f64, piece: Piece, recorder: &ScreenRecorder) -> Result<()> {
        if piece.is_keyframe() {
            // All up to the next keyframe is left out if it is from before the first frame, or from a time
            // in which the game stood still.
            let next = self.clock.shown_at(wall + Piece::BETWEEN_KEYFRAMES.as_secs_f64());
            self.is_skipping = next < self.filmed_until + 0.5 / recorder.rate();
        }
        let time = match piece.is_picture() {
            true if self.is_skipping => return Ok(()),
            true => self.clock.shown_at(wall),
            false => self.clock.played_at(wall),
        };
        if piece.is_picture() {
            self.filmed_until = time;
            if self.file.is_none() {
                self.file = Some(ScreenFile::create_in(&self.recording, recorder, time)?);
            }
        }
        Ok(self.file.as_mut().map_or(Ok(()), |file| file.write(piece, time))?)
    }
}
