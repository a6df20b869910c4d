//! Signs in every room that point to some hubs, so that a long path needs no search.
//!
//! Any two rooms that a walk joins have signs for a hub on or beside the shortest way between them.
//! This is pruned landmark labelling (Akiba, Iwata and Yoshida), with some slack in the pruning. Little of
//! the slack reaches a path, which is pulled taut afterwards and need not touch its hub.

mod order;
mod sign;
mod signing;

use std::iter;

use glam::Vec2;

use super::{End, TUNING};
use crate::{RoomGraph, RoomId};
use sign::{Sign, Step, StepId, Way};

#[derive(Clone, Debug, Default)]
pub(crate) struct Hubs {
    count: usize,
    /// For each room.
    signs: Vec<Vec<Sign>>,
    /// The most that any room has.
    most_signs: usize,
    ways: Vec<Way>,
    steps: Vec<Step>,
}

/// A walk from a start to a goal by way of a hub.
#[derive(Clone, Copy, Debug)]
pub(super) struct Via {
    pub metres: f32,
    /// Towards the hub from the start, and from the goal.
    first_steps: [StepId; 2],
}

/// A hub that both the start's room and the goal's have a sign for.
#[derive(Clone, Copy, Debug, Default)]
struct Candidate {
    /// Its place among each room's signs.
    signs: [usize; 2],
    /// No walk by way of it is shorter.
    least: f32,
}

impl Hubs {
    /// `None` for a level so small that a search is as quick, or so large that signs would take too long.
    pub fn new(graph: &RoomGraph) -> Option<Self> {
        if graph.doorways().len() < TUNING.few_doorways {
            return None;
        }
        let hubs = order::hubs_in_order(graph);
        let work: usize = hubs.iter().map(|hub| hub.district).sum();
        let detour = if work <= TUNING.little_work { TUNING.small_detour } else { TUNING.detour };
        (work <= TUNING.most_work).then(|| signing::put_up_signs(graph, &hubs, detour))
    }

    /// The shortest walk by way of any hub.
    pub(super) fn best_via(&self, start: End, goal: End, shortlist: &mut Shortlist) -> Option<Via> {
        let (outward, homeward) = (self.signs_in(start.room), self.signs_in(goal.room));
        let candidates = shortlist.shared(self, outward, homeward);

        // Trying the likeliest first rules out most of the others.
        let (mut likeliest, mut least) = (0, f32::INFINITY);
        for (index, candidate) in candidates.iter_mut().enumerate() {
            let [out, home] = candidate.signs;
            candidate.least = outward[out].least_walk_to(start.at) + homeward[home].least_walk_to(goal.at);
            if candidate.least < least {
                (likeliest, least) = (index, candidate.least);
            }
        }
        let via = |&Candidate { signs: [out, home], .. }: &Candidate| {
            let (from_start, out) = self.shortest_way(&outward[out], start.at);
            let (from_goal, home) = self.shortest_way(&homeward[home], goal.at);
            Via { metres: from_start + from_goal, first_steps: [out, home] }
        };
        let mut best = via(candidates.get(likeliest)?);
        for (index, candidate) in candidates.iter().enumerate() {
            if candidate.least < best.metres && index != likeliest {
                let other = via(candidate);
                if other.metres < best.metres {
                    best = other;
                }
            }
        }
        Some(best)
    }

    /// The doorways from the start to a walk's hub, and those from the goal to it.
    pub(super) fn doorways(&self, via: Via) -> [impl Iterator<Item = u32>; 2] {
        let get = |step: StepId| self.steps.get(step.0 as usize);
        via.first_steps
            .map(|first| iter::successors(get(first), move |step| get(step.next)).map(|step| step.doorway))
    }

    #[inline]
    fn signs_in(&self, room: RoomId) -> &[Sign] {
        &self.signs[room.0 as usize]
    }

    /// The metres and the first step from a point to a sign's hub.
    #[inline]
    fn shortest_way(&self, sign: &Sign, point: Vec2) -> (f32, StepId) {
        let mut shortest = (f32::INFINITY, StepId::ARRIVED);
        for way in sign.ways_in(&self.ways) {
            let metres = way.view.distance_to(point);
            if metres < shortest.0 {
                shortest = (metres, way.step);
            }
        }
        shortest
    }
}

/// Memory for comparing two rooms' signs, kept from one query to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Shortlist {
    /// For each hub, its place among the signs of the last goal's room that had it.
    places: Vec<u32>,
    candidates: Vec<Candidate>,
}

impl Shortlist {
    /// Finds the hubs in both lists with no branch to mispredict: each is written, and only a match is kept.
    fn shared(&mut self, hubs: &Hubs, outward: &[Sign], homeward: &[Sign]) -> &mut [Candidate] {
        self.places.resize(hubs.count, 0);
        self.candidates.resize(hubs.most_signs, Candidate::default());
        let Some(last) = homeward.len().checked_sub(1) else { return &mut [] };
        for (place, sign) in (0..).zip(homeward) {
            self.places[sign.hub as usize] = place;
        }
        let mut count = 0;
        for (out, sign) in outward.iter().enumerate() {
            let home = (self.places[sign.hub as usize] as usize).min(last);
            self.candidates[count].signs = [out, home];
            count += usize::from(homeward[home].hub == sign.hub);
        }
        &mut self.candidates[..count]
    }
}
