//! The rooms that a path crosses, and the shortest line through them.

use std::mem;

use glam::Vec2;

use super::TUNING;
use super::funnel::{self, Turn};
use crate::nav::Exit;
use crate::{RoomGraph, RoomId};

/// A sequence of exits that enters no room twice.
#[derive(Clone, Debug, Default)]
pub(super) struct Corridor {
    start: RoomId,
    exits: Vec<Exit>,
    turns: Vec<Turn>,
    /// For each room, the index of the exit that last led into it. It may be left from another corridor.
    entered_at: Vec<u32>,
    /// The exits as they were before this pass.
    before: Vec<Exit>,
}

impl Corridor {
    pub fn reset(&mut self, graph: &RoomGraph, start: RoomId) {
        let rooms = graph.rooms().len();
        self.start = start;
        self.entered_at.resize(rooms, 0);
        for exits in [&mut self.exits, &mut self.before] {
            exits.clear();
            exits.reserve(rooms);
        }
        self.turns.clear();
        self.turns.reserve(rooms);
    }

    pub fn exits(&self) -> &[Exit] {
        &self.exits
    }

    /// The turns that [`Self::tighten`] found.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    fn last_room(&self) -> RoomId {
        self.exits.last().map_or(self.start, |exit| exit.to)
    }

    /// Goes on from the last room through each doorway in turn.
    pub fn extend(&mut self, graph: &RoomGraph, doorways: impl Iterator<Item = u32>) {
        for doorway in doorways {
            self.push(graph.exit(self.last_room(), doorway));
        }
    }

    /// Takes an exit of the last room. A room is convex, so coming back to one drops the loop.
    #[inline]
    fn push(&mut self, exit: Exit) {
        let entered_at = &mut self.entered_at[exit.to.0 as usize];
        if exit.to == self.start {
            self.exits.clear();
        } else if self.exits.get(*entered_at as usize).is_some_and(|earlier| earlier.to == exit.to) {
            self.exits.truncate(*entered_at as usize + 1);
        } else {
            *entered_at = self.exits.len() as u32;
            self.exits.push(exit);
        }
    }

    /// Pulls the line taut, and changes rooms until it turns only at walls.
    ///
    /// Rooms also meet in open space. A line that turns at such a corner is shorter on its other side.
    pub fn tighten(&mut self, graph: &RoomGraph, start: Vec2, goal: Vec2) {
        for _ in 0..TUNING.most_passes {
            funnel::pull_taut(start, goal, &self.exits, &mut self.turns);
            if !self.turns.iter().any(|turn| self.is_needless(graph, turn)) {
                return;
            }
            self.cut_open_corners(graph);
        }
        funnel::pull_taut(start, goal, &self.exits, &mut self.turns);
    }

    fn is_needless(&self, graph: &RoomGraph, turn: &Turn) -> bool {
        turn.bends && graph.is_in_the_open(self.exits[turn.exit].doorway, turn.at)
    }

    fn cut_open_corners(&mut self, graph: &RoomGraph) {
        let mut turns = mem::take(&mut self.turns);
        turns.retain(|turn| self.is_needless(graph, turn));
        let before = mem::replace(&mut self.exits, mem::take(&mut self.before));
        self.exits.clear();

        let mut copied = 0;
        for turn in &turns {
            // An exit that ends at two such corners goes with the first. The second waits for the next pass.
            if turn.exit < copied {
                continue;
            }
            let is_on_left = before[turn.exit].left == turn.at;
            let passes_it = |exit: &&Exit| exit.end(is_on_left) == turn.at;
            let first = turn.exit - before[copied..turn.exit].iter().rev().take_while(passes_it).count();
            let last = turn.exit + before[turn.exit + 1..].iter().take_while(passes_it).count();
            before[copied..first].iter().for_each(|&exit| self.push(exit));
            for exit in graph.exits_round(self.last_room(), turn.at, !is_on_left) {
                if self.last_room() == before[last].to {
                    break;
                }
                self.push(exit);
            }
            copied = last + 1;
        }
        before[copied..].iter().for_each(|&exit| self.push(exit));
        (self.turns, self.before) = (turns, before);
    }
}
