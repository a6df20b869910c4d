//! The three AIs behind one face.

use botscope_trace::{BotDraft, Graph};
use botscope_world::Method;

use super::Context;
use crate::baseline::Baseline;
use crate::fsm::Machine;
use crate::tree::Tree;
use crate::{Ai, baseline, fsm, tree};

pub(crate) trait Brain: Send {
    /// Fills in the bot's orders. It is also called once when the bot dies.
    fn think(&mut self, bot: &mut Context);

    /// Rises whenever what is running changes.
    fn revision(&self) -> u32;

    /// Writes what is running.
    fn describe(&self, sample: &mut BotDraft);
}

impl Ai {
    pub(crate) fn brain(self) -> Box<dyn Brain> {
        match self {
            Self::Tree => Box::new(Tree::new()),
            Self::Fsm => Box::new(Machine::new()),
            Self::Baseline => Box::new(Baseline::default()),
        }
    }

    pub(crate) fn graph(self) -> Graph {
        match self {
            Self::Tree => tree::graph(),
            Self::Fsm => fsm::graph(),
            Self::Baseline => baseline::graph(),
        }
    }

    pub(crate) fn search_method(self) -> Method {
        if self == Self::Fsm { Method::Grid } else { Method::Rooms }
    }
}
