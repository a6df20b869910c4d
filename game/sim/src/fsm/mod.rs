//! A state machine of eight states.

mod machine;
mod state;
mod states;

use botscope_trace::{BotDraft, Graph};

use crate::Ai;
use crate::bot::{Brain, Context, Orders};
use crate::clock::Tick;
pub(crate) use machine::Machine;
use machine::{Notes, Turn};
use state::State;

/// The most states that one thought passes through.
const HOPS: usize = 4;

impl Machine {
    pub fn new() -> Self {
        Self { state: State::Start, notes: Notes { spot: None, seen_at: Tick::default() }, revision: 0 }
    }
}

impl Brain for Machine {
    fn think(&mut self, bot: &mut Context) {
        let mut turn = Turn { bot, machine: self };
        if !turn.bot.me.is_alive() {
            turn.change(State::Start, "it died");
            return;
        }
        for _ in 0..HOPS {
            let revision = turn.machine.revision;
            turn.bot.orders = Orders::default();
            states::run(&mut turn);
            if turn.machine.revision == revision {
                break;
            }
        }
    }

    fn revision(&self) -> u32 {
        self.revision
    }

    fn describe(&self, sample: &mut BotDraft) {
        sample.behaviour(self.state.name());
    }
}

pub(crate) fn graph() -> Graph {
    let exits = State::ALL.iter().flat_map(|from| from.exits().iter().map(|to| [from.name(), to.name()]));
    let deaths = State::ALL[1..].iter().map(|from| [from.name(), State::Start.name()]);
    Graph::new(Ai::Fsm.name(), "states", &State::ALL.map(State::name), &Vec::from_iter(exits.chain(deaths)))
}
