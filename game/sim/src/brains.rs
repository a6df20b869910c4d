//! Which brain each AI is.

use botscope_trace::Graph;
use botscope_world::Method;

use crate::baseline::Baseline;
use crate::bot::Brain;
use crate::fsm::Machine;
use crate::tree::Tree;
use crate::{Ai, baseline, fsm, tree};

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
