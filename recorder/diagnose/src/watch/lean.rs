//! What a sample keeps of a bot. Hundreds of samples are kept, and a blackboard may take megabytes.

use std::sync::Arc;

use botscope_trace::{Bot, BotState, Field, weigh_fields};

#[derive(Debug, Default)]
pub(super) struct Lean {
    /// The last state that had something to leave out, and what was kept of it.
    last: Option<(Arc<BotState>, Arc<BotState>)>,
}

weigh_fields! { Lean { last } }

impl Lean {
    /// Without its contacts, forces, decisions, blackboard and percepts.
    pub fn of(&mut self, bot: &Bot) -> Bot {
        let mut lean = bot.without_lists();
        if bot.state.blackboard.get().is_some() || bot.state.perceived.get().is_some() {
            self.last.take_if(|(whole, _)| !Arc::ptr_eq(whole, &bot.state));
            let (_, kept) = self.last.get_or_insert_with(|| {
                let mut kept = BotState::clone(&bot.state);
                (kept.blackboard, kept.perceived) = (Field::Unknown, Field::Unknown);
                (bot.state.clone(), Arc::new(kept))
            });
            lean.state = kept.clone();
        }
        lean
    }
}
