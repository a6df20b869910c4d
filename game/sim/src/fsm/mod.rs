//! A state machine whose eight states are statics, shared by all bots.

mod states;

use botscope_trace::{BotDraft, DecisionDraft, Graph, PhraseRef};
use glam::Vec3;

use crate::Ai;
use crate::bot::{Brain, Context, Orders};
use crate::clock::Moment;
use states::{ALL, START};

/// The most states that one thought passes through.
const HOPS: usize = 4;

struct State {
    name: &'static str,
    /// The states that it may change to, besides Start, to which death leads from anywhere.
    exits: &'static [&'static State],
    run: fn(&mut Turn),
}

/// What a bot keeps while it stays in one state.
#[derive(Clone, Copy)]
struct Notes {
    /// Where it is going, if not to its point. This alone passes to the next state.
    spot: Option<Vec3>,
    /// When it last saw what the state is about, or else entered the state.
    seen_at: Moment,
}

pub(crate) struct Machine {
    state: &'static State,
    notes: Notes,
    revision: u32,
}

/// What a state can do when it runs.
struct Turn<'t, 'b> {
    bot: &'t mut Context<'b>,
    machine: &'t mut Machine,
}

impl Turn<'_, '_> {
    fn notes(&mut self) -> &mut Notes {
        &mut self.machine.notes
    }

    /// The options that lost can be added to what it returns.
    fn change<'r>(&mut self, to: &'static State, reason: impl Into<PhraseRef<'r>>) -> DecisionDraft<'_> {
        let from = std::mem::replace(&mut self.machine.state, to);
        debug_assert!(from.exits.iter().chain([&&START]).any(|exit| exit.name == to.name));
        self.machine.notes.seen_at = self.bot.now;
        self.machine.revision += 1;
        let mut decision = self.bot.log.decision("transition", to.name);
        decision.from(from.name).reason(reason);
        decision
    }
}

impl Machine {
    pub fn new() -> Self {
        Self { state: &START, notes: Notes { spot: None, seen_at: Moment::default() }, revision: 0 }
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
