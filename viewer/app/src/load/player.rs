//! The thread that plays sound. It follows the cursor, which never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use botscope_video::{Cue, Mixer, SAMPLE_RATE};

use super::speakers::Speakers;

/// Sound that is this near the cursor is left alone. A lead of 45 ms can be noticed.
const SLACK_SECONDS: f64 = 0.04;
/// Sound that is further behind than this is sought, and not mixed and thrown away.
const LONGEST_SKIP_SECONDS: f64 = 2.0;
/// What is mixed in advance, so that a slow read is not heard.
const AHEAD: Duration = Duration::from_millis(150);
const BLOCK: usize = 1024;
const POLL: Duration = Duration::from_millis(10);
/// The device is kept for this long after a pause. So is sound, when a hidden window stops its cursor.
const IDLE: Duration = Duration::from_secs(1);

/// What is to be heard: the cursor was `seconds` into `cues` at an instant, and goes on at `speed`.
#[derive(Clone)]
pub struct Playing {
    pub cues: Arc<[Cue]>,
    pub seconds: f64,
    pub at: Instant,
    pub speed: f64,
}

impl Playing {
    /// Where a mixer of the hastened cues has to be for what is heard at `turn`.
    fn due(&self, turn: Instant) -> f64 {
        self.seconds / self.speed + turn.saturating_duration_since(self.at).as_secs_f64()
    }
}

/// Plays until the sender has gone. `None` is silence. `tell` hears why there is no sound, or that there is.
pub fn play(orders: &Receiver<Option<Playing>>, tell: impl Fn(Option<String>)) {
    while let Ok(order) = orders.recv() {
        let Some(playing) = order else { continue };
        let played = Speakers::open().and_then(|speakers| {
            tell(None);
            play_on(&speakers, playing, orders)
        });
        if let Err(error) = played {
            tell(Some(format!("{error:#}")));
            // It is tried again after the next pause.
            orders.iter().find(Option::is_none);
        }
    }
}

/// Returns when there has been nothing to play for a while, or the device has gone.
fn play_on(speakers: &Speakers, first: Playing, orders: &Receiver<Option<Playing>>) -> anyhow::Result<()> {
    let (mut wanted, mut ordered) = (Some(first), Instant::now());
    let mut follower = Follower::default();
    while ordered.elapsed() < IDLE && !speakers.is_lost() {
        match orders.recv_timeout(POLL) {
            Ok(order) => (wanted, ordered) = (orders.try_iter().last().unwrap_or(order), Instant::now()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        match &wanted {
            Some(playing) => follower.feed(speakers, playing)?,
            None => {
                speakers.clear();
                follower = Follower::default();
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Follower(Option<(Playing, Mixer)>);

impl Follower {
    fn feed(&mut self, speakers: &Speakers, playing: &Playing) -> botscope_video::Result<()> {
        let Some(turn) = speakers.next_turn() else { return Ok(()) };
        let lag = |mixer: &Mixer| playing.due(speakers.next_turn().unwrap_or(turn)) - mixer.seconds();
        let kept = self.0.take().filter(|(mixed, mixer)| {
            let is_same = mixed.cues == playing.cues && mixed.speed == playing.speed;
            is_same && (-SLACK_SECONDS..LONGEST_SKIP_SECONDS).contains(&lag(mixer))
        });
        let is_in_step = kept.as_ref().is_some_and(|(_, mixer)| lag(mixer) < SLACK_SECONDS);
        if !is_in_step {
            speakers.clear();
        }
        let mut mixer = match kept {
            Some((_, mixer)) => mixer,
            None => {
                let cues = playing.cues.iter().map(|cue| cue.clone().hastened(playing.speed));
                let due = playing.due(speakers.next_turn().unwrap_or(turn));
                let mut mixer = Mixer::starting_at(cues.collect(), due);
                // This opens the files, and the time that it takes is skipped below.
                mixer.next_block(1)?;
                mixer
            }
        };
        if !is_in_step {
            mixer.next_block((lag(&mixer) * f64::from(SAMPLE_RATE)) as usize)?;
        }
        while speakers.queued() < AHEAD {
            speakers.add(mixer.next_block(BLOCK)?);
        }
        self.0 = Some((playing.clone(), mixer));
        Ok(())
    }
}
