//! What MessagePack holds of a block of frames: updates, the first of which states everything, with the
//! numbers that change on every tick moved out into columns.

use serde::{Deserialize, Serialize};

use super::BlockInfo;
use crate::{BotId, BotUpdate, Header, Update};

/// A force's channel has this before its name.
pub(super) const FORCE_PREFIX: &str = "force ";

#[derive(Deserialize)]
pub(super) struct Rows<'a> {
    /// Runs of frames: how many, and by how much each one's number exceeds the one before.
    pub steps: Vec<(u32, u64)>,
    #[serde(borrow)]
    pub channels: Vec<Layout<'a>>,
    /// What remains of the updates, without bots. `frame` counts the rows since the note before.
    pub notes: Vec<Update>,
    pub bots: Vec<BotRows<'a>>,
}

#[derive(Deserialize)]
pub(super) struct BotRows<'a> {
    pub id: BotId,
    #[serde(borrow)]
    pub channels: Vec<Layout<'a>>,
    /// What remains of its updates, each after the number of rows since the one before. Their
    /// ids are 0, so that like notes of different bots are like bytes.
    pub notes: Vec<(u32, BotUpdate)>,
}

/// A channel's name, its number of columns, and the lengths of the alternating runs of rows without and
/// with it.
#[derive(Serialize, Deserialize)]
pub(super) struct Layout<'a>(pub &'a str, pub u8, pub Vec<u32>);

impl Layout<'_> {
    /// How many rows have it.
    pub fn rows(&self) -> usize {
        self.2.iter().skip(1).step_by(2).map(|&run| run as usize).sum()
    }
}

/// Seconds between the rows of a block, for predicting positions from velocities.
pub(super) fn time_step(header: &Header, info: &BlockInfo) -> f32 {
    let frames_per_row = (info.last_frame.0 - info.first_frame.0) / u64::from(info.frames.max(2) - 1);
    (frames_per_row.max(1) as f64 / header.tick_hz) as f32
}
