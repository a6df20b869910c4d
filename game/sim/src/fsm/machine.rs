//! How a bot goes from one state to another.

use botscope_trace::{DecisionDraft, PhraseRef};
use glam::Vec3;

use super::State;
use crate::bot::Context;
use crate::clock::Tick;

/// What a bot keeps while it stays in one state.
#[derive(Clone, Copy)]
pub(super) struct Notes {
    /// Where it is going, if not to its point. This alone passes to the next state.
    pub(super) spot: Option<Vec3>,
    /// When it last saw what the state is about, or else entered the state.
    pub(super) seen_at: Tick,
}

pub(crate) struct Machine {
    pub(super) state: State,
    pub(super) notes: Notes,
    pub(super) revision: u32,
}

/// What a state can do when it runs.
pub(super) struct Turn<'t, 'b> {
    pub(super) bot: &'t mut Context<'b>,
    pub(super) machine: &'t mut Machine,
}

impl Turn<'_, '_> {
    pub fn notes(&mut self) -> &mut Notes {
        &mut self.machine.notes
    }

    /// The options that lost can be added to what it returns.
    pub fn change<'r>(&mut self, to: State, reason: impl Into<PhraseRef<'r>>) -> DecisionDraft<'_> {
        let from = std::mem::replace(&mut self.machine.state, to);
        debug_assert!(!self.bot.me.is_alive() || from.exits().contains(&to));
        self.machine.notes.seen_at = self.bot.now;
        self.machine.revision += 1;
        let mut decision = self.bot.log.decision("transition", to.name());
        decision.from(from.name()).reason(reason);
        decision
    }
}
