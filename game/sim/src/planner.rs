//! Path finding for every bot, a slice of each search in each tick.

use std::sync::Arc;

use crate::arena::Arena;
use crate::bot::{Navigator, PILOTING, Request};
use crate::journey::Journey;
use crate::rules::Slot;
use crate::worker::Job;

#[derive(Clone, Copy)]
enum Stage {
    Idle,
    Asked(Request),
    Searching,
    Found,
}

/// Each bot has a search and a budget of its own, so a long search delays only the bot that asked.
struct Lane {
    stage: Stage,
    journey: Journey,
}

pub(crate) struct Planner {
    arena: Arc<Arena>,
    lanes: Vec<Lane>,
}

impl Planner {
    pub fn new(arena: Arc<Arena>) -> Self {
        Self {
            lanes: arena.slots().map(|_| Lane { stage: Stage::Idle, journey: Journey::new() }).collect(),
            arena,
        }
    }

    /// Takes a bot's new request, which replaces any older one, or else hands over a finished path.
    pub fn serve(&mut self, slot: Slot, navigator: &mut Navigator) {
        let lane = &mut self.lanes[slot.0];
        if let Some(request) = navigator.take_request() {
            lane.stage = Stage::Asked(request);
        } else if let Stage::Found = lane.stage {
            lane.stage = Stage::Idle;
            navigator.receive(&lane.journey.path, lane.journey.ride);
        }
    }
}

impl Job for Planner {
    fn run(&mut self) {
        let level = &self.arena.level;
        for Lane { stage, journey } in &mut self.lanes {
            if let Stage::Asked(request) = *stage {
                journey.begin(level, request);
                *stage = Stage::Searching;
            }
            if matches!(stage, Stage::Searching) && journey.advance(level, &mut { PILOTING.search_nodes }) {
                *stage = Stage::Found;
            }
        }
    }
}
