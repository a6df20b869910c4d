//! Where each bot was before its position became NaN or infinite.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use botscope_trace::{Bot, BotId, Error, Frame, FrameNumber, Reader};
use glam::Vec3;

/// Its feet, if its position is valid.
pub(crate) fn valid_feet(bot: &Bot) -> Option<Vec3> {
    Some(Vec3::from(bot.pos)).filter(|feet| feet.is_finite())
}

/// Frames throughout which a bot is known to have no valid position.
#[derive(Clone, Debug)]
struct Absence {
    frames: RangeInclusive<FrameNumber>,
    /// `None` if it never had one.
    last_feet: Option<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LastSeen(BTreeMap<BotId, Absence>);

impl LastSeen {
    pub fn feet_of(&self, bot: BotId) -> Option<Vec3> {
        self.0.get(&bot)?.last_feet
    }

    /// Keeps up with frames that come in order.
    pub fn follow(&mut self, before: Option<&Frame>, frame: &Frame) {
        for bot in self.unexplained(frame) {
            let last_feet = before.and_then(|before| valid_feet(before.bot(bot)?));
            match self.0.get_mut(&bot) {
                Some(absence) if last_feet.is_none() => {
                    absence.frames = *absence.frames.start()..=frame.number
                }
                _ => drop(self.0.insert(bot, Absence { frames: frame.number..=frame.number, last_feet })),
            }
        }
    }

    /// Catches up after a jump to `frame`.
    pub fn look_up(&mut self, reader: &Reader, frame: &Frame) -> Result<(), Error> {
        for bot in self.unexplained(frame) {
            self.0.insert(bot, find_absence(reader, bot, frame.number)?);
        }
        Ok(())
    }

    /// The bots that have no valid position in a frame, and that nothing is known of there yet.
    fn unexplained(&self, frame: &Frame) -> Vec<BotId> {
        let is_known =
            |bot: &BotId| self.0.get(bot).is_some_and(|known| known.frames.contains(&frame.number));
        let lost = frame.bots.iter().filter(|bot| valid_feet(bot).is_none());
        lost.map(|bot| bot.id).filter(|bot| !is_known(bot)).collect()
    }
}

/// Steps back in ever longer strides until it is past the start, then halves its way to it. An hour
/// takes some sixty reads, at the price of overlooking a brief recovery long ago.
fn find_absence(reader: &Reader, id: BotId, now: FrameNumber) -> Result<Absence, Error> {
    let mut first_lost = now.0;
    // The latest frame that is known to lie before the absence, and the bot's feet in it.
    let (mut before, mut last_feet) = (None, None);
    while first_lost > before.map_or(0, |before| before + 1) {
        let number = match before {
            Some(before) => first_lost.midpoint(before),
            None => first_lost.saturating_sub(1 + (now.0 - first_lost) / 4),
        };
        let frame = reader.frame(number)?;
        match frame.as_ref().and_then(|frame| frame.bot(id)).map(valid_feet) {
            Some(None) => first_lost = number,
            feet => (before, last_feet) = (Some(number), feet.flatten()),
        }
    }
    Ok(Absence { frames: FrameNumber(first_lost)..=now, last_feet })
}
