//! A state machine whose eight states are statics, shared by all bots.

mod machine;
mod states;

use botscope_trace::{BotDraft, Graph};

use crate::Ai;
use crate::bot::{Brain, Context, Orders};
use crate::clock::Tick;
pub(crate) use machine::Machine;
use machine::{Notes, State, Turn};
use states::{ALL, START};

/// The most states that one thought passes through.
const HOPS: usize = 4;

impl Machine {
    pub fn new() -> Self {
        Self { state: &START, notes: Notes { spot: None, seen_at: Tick::default() }, revision: 0 }
    }
}

impl Brain for Machine {
    fn think(&mut self, bot: &mut Context) {
        let mut turn = Turn { bot, machine: self };
        if !turn.bot.me.is_alive() {
            turn.change(&START, "it died");
            return;
        }
        for _ in 0..HOPS {
            let revision = turn.machine.revision;
            turn.bot.orders = Orders::default();
            (turn.machine.state.run)(&mut turn);
            if turn.machine.revision == revision {
                break;
            }
        }
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    fn describe(&self, sample: &mut BotDraft) {
        sample.behaviour(self.state.name);
    }
}

pub(crate) fn graph() -> Graph {
    let exits = ALL.iter().flat_map(|from| from.exits.iter().map(|to| [from.name, to.name]));
    let deaths = ALL[1..].iter().map(|from| [from.name, START.name]);
    Graph::new(Ai::Fsm.name(), "states", &ALL.map(|state| state.name), &Vec::from_iter(exits.chain(deaths)))
}
