//! Timing a bot's holds. Whether one is too long is for the trace's norms to say.

use std::sync::Arc;

use botscope_trace::{Bot, weigh_fields};

use super::{
    episode::{Ending, Episode, Kind},
    progress::confines,
    sample::{Sample, Wait},
    seen::{Seen, Stop},
};
use crate::Settings;

#[derive(Debug, Default)]
pub(super) struct Holds {
    current: Option<Episode>,
}

weigh_fields! { Holds { current } }

impl Holds {
    pub fn follow(
        &mut self,
        sample: &Sample,
        bot: &Bot,
        appeared: f64,
        settings: &Settings,
        seen: &mut Seen,
    ) {
        let with_blackboard = || Arc::new(Sample { bot: bot.without_lists(), ..sample.clone() });
        if let Some(hold) = &mut self.current {
            let first = &hold.samples[0];
            // A hold that takes the bot somewhere, or in which it does something, is borne out anew.
            let has_travelled = first.pos().distance(sample.pos()) > confines(sample, settings);
            let is_busy = sample.since.hits + sample.since.deeds > 0;
            if sample.wait == first.wait && !has_travelled && !is_busy {
                if bot.state.blackboard != hold.last.bot.state.blackboard {
                    hold.samples.splice(1.., [with_blackboard()]);
                }
                hold.last = with_blackboard();
                return;
            }
            self.close(Ending::MovedOn, settings, seen);
        }
        if matches!(sample.wait, Some(Wait::Hold(_))) {
            self.current = Some(Episode::new(Kind::Hold, with_blackboard(), appeared));
        }
    }

    /// The hold that is going on, if it is long enough to be doubted.
    pub fn open(&self, settings: &Settings) -> Option<&Episode> {
        self.current
            .as_ref()
            .filter(|hold| hold.seconds() >= settings.hold_seconds.max(settings.stuck_seconds))
    }

    /// Whether it is in a hold that may yet end soon.
    pub fn is_brief(&self, settings: &Settings) -> bool {
        let has_an_end = |hold: &Episode| !hold.last.wait.as_ref().is_some_and(Wait::is_open_ended);
        self.current.as_ref().is_some_and(has_an_end) && self.open(settings).is_none()
    }

    pub fn close(&mut self, ending: Ending, settings: &Settings, seen: &mut Seen) {
        let is_long = self.open(settings).is_some();
        let Some(mut hold) = self.current.take() else { return };
        hold.ending = Some(ending);
        if is_long {
            seen.episodes.push(hold);
        } else {
            seen.stops.push(Stop { strain: 0.0, ..Stop::of(&hold) });
        }
    }
}
