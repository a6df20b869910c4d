//! The frame to draw and the few seconds before it, which trails and tracers need.

use std::collections::VecDeque;
use std::sync::Arc;

use botscope_trace::{Bot, Error, Frame, FrameNumber, Reader};
use glam::Vec3;

use crate::last_seen::{LastSeen, valid_feet};

const SECONDS: f64 = 6.0;

/// Cheap to clone, so a worker can fill it for a window.
#[derive(Clone, Debug, Default)]
pub struct History {
    frames: VecDeque<Arc<Frame>>,
    last_seen: LastSeen,
}

impl History {
    /// The frame to draw.
    pub fn frame(&self) -> Option<&Arc<Frame>> {
        self.frames.back()
    }

    /// Where to show a bot of that frame. If its position is NaN or infinite, that is where it last
    /// had one, or failing that its goal.
    pub fn feet_of(&self, bot: &Bot) -> Vec3 {
        let known = valid_feet(bot).or_else(|| self.last_seen.feet_of(bot.id));
        known.or(bot.state.goal.value().map(Vec3::from)).unwrap_or_default()
    }

    /// Makes `frame` the one to draw. Any that are not older are forgotten.
    pub fn push(&mut self, frame: Arc<Frame>) {
        while self.frames.pop_back_if(|kept| kept.number >= frame.number).is_some() {}
        self.last_seen.follow(self.frames.back().map(Arc::as_ref), &frame);
        while self.frames.pop_front_if(|kept| kept.time < frame.time - SECONDS).is_some() {}
        self.frames.push_back(frame);
    }

    /// Makes `frame` the one to draw, with the seconds before it read from its recording.
    pub fn seek(&mut self, reader: &Reader, frame: Arc<Frame>) -> Result<(), Error> {
        let known = self.frames.pop_back().filter(|known| known.number < frame.number);
        let mut fresh = vec![frame];
        // Single frames come from the reader's cache, so playing decodes each block once.
        while let [newest, ..] = fresh.as_slice()
            && let Some(before) = fresh[fresh.len() - 1].number.0.checked_sub(1)
            && let Some(earlier) = reader.frame(FrameNumber(before))?
            && earlier.time >= newest.time - SECONDS
        {
            let joins = known.as_ref().is_some_and(|known| known.number == earlier.number);
            fresh.push(earlier);
            if joins {
                break;
            }
        }
        self.last_seen.look_up(reader, &fresh[fresh.len() - 1])?;
        fresh.into_iter().rev().for_each(|frame| self.push(frame));
        Ok(())
    }

    /// The frames of the last `seconds`, newest first, each with its age.
    pub fn recent(&self, seconds: f32) -> impl Iterator<Item = (f32, &Frame)> {
        let now = self.frame().map_or(0.0, |frame| frame.time);
        let aged = self.frames.iter().rev().map(move |frame| ((now - frame.time) as f32, &**frame));
        aged.take_while(move |(age, _)| *age <= seconds)
    }
}
