//! The look-alikes: good reasons for getting nowhere.

use botscope_trace::Frame;

use super::Sample;
use crate::blockers::End;

pub(super) enum Excuse {
    Hold,
    Fight,
    Queue,
}

impl Excuse {
    pub fn of(sample: &Sample, frame: &Frame) -> Option<Self> {
        let state = &sample.bot.state;
        // A target that the trace does not follow, such as a player, is taken to be alive.
        let is_alive = |id| frame.bot(id).is_none_or(|target| target.state.is_alive());
        let is_wedged = sample.is_held_back() && (sample.since.touch.is_some() || sample.since.bumped);
        if state.hold.get().is_some() {
            Some(Self::Hold)
        } else if state.target.value().is_some_and(is_alive) && !is_wedged {
            Some(Self::Fight)
        } else if sample.chain.as_ref().is_some_and(|chain| chain.end == End::Moving) {
            Some(Self::Queue)
        } else {
            None
        }
    }
}
