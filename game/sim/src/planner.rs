//! Path finding for every bot, a slice of each search in each tick.

use std::sync::Arc;

use botscope_world::{Path, Search};

use crate::arena::Arena;
use crate::bot::{Navigator, PILOTING, Request};
use crate::rules::Slot;
use crate::worker::Job;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Idle,
    Asked(Request),
    Searching,
    Found,
}

/// Each bot has a search and a budget of its own, so a long search delays only the bot that asked.
#[derive(Clone, Default)]
struct Lane {
    stage: Stage,
    search: Search,
    path: Path,
}

pub(crate) struct Planner {
    arena: Arc<Arena>,
    lanes: Vec<Lane>,
}

impl Planner {
    pub fn new(arena: Arc<Arena>) -> Self {
        Self { lanes: arena.slots().map(|_| Lane::default()).collect(), arena }
    }

    /// Takes a bot's new request, which replaces any older one, or else hands over a finished path.
    pub fn serve(&mut self, slot: Slot, navigator: &mut Navigator) {
        let lane = &mut self.lanes[slot.0];
        if let Some(request) = navigator.take_request() {
            lane.stage = Stage::Asked(request);
        } else if let Stage::Found = lane.stage {
            lane.stage = Stage::Idle;
            navigator.receive(&lane.path);
        }
    }
}

impl Job for Planner {
    fn run(&mut self) {
        let navmesh = self.arena.level.navmesh();
        for Lane { stage, search, path } in &mut self.lanes {
            if let Stage::Asked(Request { method, from, to }) = *stage {
                search.begin(navmesh, method, from, to);
                *stage = Stage::Searching;
            }
            if matches!(stage, Stage::Searching)
                && search.advance(navmesh, &mut { PILOTING.search_nodes }, path)
            {
                *stage = Stage::Found;
            }
        }
    }
}
