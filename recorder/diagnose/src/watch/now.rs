use botscope_trace::Frame;

use super::props::Movers;
use crate::{Fields, Settings, incident::When, level::Level};

/// What every watch is told of the frame.
pub(crate) struct Now<'a> {
    pub frame: &'a Frame,
    pub when: When,
    /// Seconds of play so far, without pauses and gaps.
    pub played: f64,
    pub level: &'a Level,
    pub movers: &'a Movers,
    pub fields: &'a Fields,
    pub settings: &'a Settings,
    /// How many samples a stall or an episode may keep.
    pub most_samples: usize,
}
