//! A search spreading through doorways, in whatever order its owner ranks them.
//!
//! A long doorway has no single best way to it: one way is best for its left end and another for its
//! right. So a doorway keeps every arrival that is the best so far for either end.

use glam::Vec2;

use super::queue::{Queue, Scratch};
use super::view::View;
use crate::nav::Exit;
use crate::{RoomGraph, RoomId};

/// Marks an arrival that comes straight from the start.
const FIRST: u32 = u32::MAX;

/// One way of getting to a doorway.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub view: View,
    pub exit: Exit,
    /// Metres from the start to each end of the doorway, the lesser x or z first.
    pub to_ends: [f32; 2],
    previous: u32,
}

impl Arrival {
    /// The arrival that it goes on from, unless it comes straight from the start.
    pub fn previous(&self) -> Option<u32> {
        (self.previous != FIRST).then_some(self.previous)
    }
}

#[derive(Clone, Copy, Debug)]
struct Best([f32; 2]);

impl Default for Best {
    fn default() -> Self {
        Self([f32::INFINITY; 2])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    arrivals: Vec<Arrival>,
    best: Scratch<Best>,
    queue: Queue,
    /// An arrival must save this many metres to be worth following.
    saving: f32,
}

/// Decides where a flood goes, and in what order.
pub(super) trait Guide {
    /// Whether a room is worth entering at all.
    fn allows(&self, room: RoomId) -> bool;
    /// Whether a room ends the search, so that every arrival there is judged by its rank alone.
    fn ends_at(&self, room: RoomId) -> bool;
    /// The least goes first.
    fn rank(&self, arrival: &Arrival) -> f32;
}

/// Goes everywhere, in order of distance.
pub(super) struct NearestFirst;

impl Guide for NearestFirst {
    fn allows(&self, _: RoomId) -> bool {
        true
    }

    fn ends_at(&self, _: RoomId) -> bool {
        false
    }

    fn rank(&self, arrival: &Arrival) -> f32 {
        arrival.view.distance_to_doorway(&arrival.exit)
    }
}

impl Flood {
    pub fn reset(&mut self, graph: &RoomGraph, saving: f32) {
        self.saving = saving;
        let plenty = 4 * graph.doorways().len();
        self.arrivals.clear();
        self.arrivals.reserve(plenty);
        self.queue.reset(plenty);
        self.best.reset(graph.doorways().len());
    }

    /// Starts from a point strictly inside a room.
    pub fn start(&mut self, graph: &RoomGraph, room: RoomId, point: Vec2, guide: &impl Guide) {
        for exit in graph.exits(room).iter().filter(|exit| guide.allows(exit.to)) {
            self.offer(View::from_point(point, exit), exit, FIRST, guide);
        }
    }

    /// The best-ranked arrival that is left, and its rank.
    #[inline]
    pub fn next(&mut self) -> Option<(f32, u32)> {
        self.queue.pop()
    }

    #[inline]
    pub fn arrival(&self, index: u32) -> &Arrival {
        &self.arrivals[index as usize]
    }

    /// Whether both ends of an arrival's doorway have since been reached by shorter ways.
    #[inline]
    pub fn is_beaten(&self, arrival: &Arrival) -> bool {
        let Best(best) = self.best.get(arrival.exit.doorway);
        arrival.to_ends[0] > best[0] && arrival.to_ends[1] > best[1]
    }

    /// Goes on from an arrival to the other exits of the room that it enters.
    #[inline]
    pub fn spread(&mut self, graph: &RoomGraph, index: u32, guide: &impl Guide) {
        let arrival @ Arrival { view, exit: entered, .. } = *self.arrival(index);
        if self.is_beaten(&arrival) {
            return;
        }
        for exit in graph.exits(entered.to) {
            if exit.doorway == entered.doorway || !guide.allows(exit.to) {
                continue;
            }
            // Most exits already have a better way, which shows without working out the view through them.
            let (Best(best), [low, high]) = (self.best.get(exit.doorway), exit.ends());
            if view.line.reaches(low, best[0] - self.saving)
                | view.line.reaches(high, best[1] - self.saving)
                | guide.ends_at(exit.to)
            {
                self.offer(view.through(exit), exit, index, guide);
            }
        }
    }

    #[inline]
    fn offer(&mut self, view: View, exit: &Exit, previous: u32, guide: &impl Guide) {
        let [low, high] = exit.ends();
        let to_ends = [view.distance_to(low), view.distance_to(high)];
        let Best(best) = self.best.get_mut(exit.doorway);
        if to_ends[0] < best[0] - self.saving || to_ends[1] < best[1] - self.saving || guide.ends_at(exit.to)
        {
            *best = [best[0].min(to_ends[0]), best[1].min(to_ends[1])];
            let arrival = Arrival { view, exit: *exit, to_ends, previous };
            self.queue.push(guide.rank(&arrival), self.arrivals.len() as u32);
            self.arrivals.push(arrival);
        }
    }

    /// The doorways passed on the way to an arrival, last first.
    pub fn trail(&self, index: u32) -> impl Iterator<Item = u32> + '_ {
        let earlier = |arrival: &&Arrival| self.arrivals.get(arrival.previous as usize);
        std::iter::successors(Some(self.arrival(index)), earlier).map(|arrival| arrival.exit.doorway)
    }
}
