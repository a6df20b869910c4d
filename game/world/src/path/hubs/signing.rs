//! Puts up the signs: floods the level from each hub in turn, as far as no earlier hub serves as well.

use glam::Vec2;

use super::Hubs;
use super::order::Hub;
use super::sign::{Sign, Step, StepId, Way};
use crate::path::TUNING;
use crate::path::flood::{Arrival, Flood, NearestFirst};
use crate::path::tuning::Detour;
use crate::path::view::{Line, View};
use crate::{RoomGraph, RoomId};

/// Metres from a hub to each end of a doorway.
#[derive(Clone, Copy)]
struct Reach {
    hub: u32,
    to_ends: [f32; 2],
}

struct Signer<'a> {
    graph: &'a RoomGraph,
    detour: Detour,
    hubs: Hubs,
    /// For each doorway, the hubs whose floods have gone through it.
    reaches: Vec<Vec<Reach>>,
    /// Metres from the current hub to each one that its room has a sign for, and infinity to the others.
    to_hubs: Vec<f32>,
    flood: Flood,
    /// The step made of each arrival of the current flood.
    step_of: Vec<StepId>,
    /// The rooms that it has entered, each with the metres to its nearest point.
    entered: Vec<(RoomId, f32)>,
    /// For each room, the ways that it has found there.
    found: Vec<Vec<Way>>,
}

pub(super) fn put_up_signs(graph: &RoomGraph, in_order: &[Hub], detour: Detour) -> Hubs {
    let rooms = graph.rooms().len();
    let mut signer = Signer {
        graph,
        detour,
        hubs: Hubs { signs: vec![Vec::new(); rooms], ..Hubs::default() },
        reaches: vec![Vec::new(); graph.doorways().len()],
        to_hubs: vec![f32::INFINITY; in_order.len()],
        flood: Flood::default(),
        step_of: Vec::new(),
        entered: Vec::new(),
        found: vec![Vec::new(); rooms],
    };
    for (number, hub) in (0..).zip(in_order) {
        signer.add(number, hub);
    }
    let most_signs = signer.hubs.signs.iter().map(Vec::len).max().unwrap_or(0);
    Hubs { count: in_order.len(), most_signs, ..signer.hubs }
}

impl Signer<'_> {
    fn add(&mut self, number: u32, hub: &Hub) {
        let mut nearest = f32::INFINITY;
        for sign in self.hubs.signs_in(hub.room) {
            let (metres, _) = self.hubs.shortest_way(sign, hub.at);
            self.to_hubs[sign.hub as usize] = metres;
            nearest = nearest.min(metres);
        }
        if nearest > TUNING.hubs_apart {
            self.flood_from(number, hub);
            self.sign_rooms(number, hub.at);
        }
        for sign in self.hubs.signs_in(hub.room) {
            self.to_hubs[sign.hub as usize] = f32::INFINITY;
        }
    }

    fn flood_from(&mut self, number: u32, &Hub { room, at, .. }: &Hub) {
        self.enter(room, 0.0, Way { view: View::all_round(at), step: StepId::ARRIVED });
        self.flood.reset(self.graph, TUNING.sign_saving);
        self.flood.start(self.graph, room, at, &NearestFirst);
        while let Some((distance, index)) = self.flood.next() {
            let arrival @ Arrival { view, exit, to_ends, .. } = *self.flood.arrival(index);
            if self.flood.is_beaten(&arrival) || self.is_repeat(&arrival) || self.is_served(&arrival) {
                continue;
            }
            let step = self.add_step(index, &arrival);
            self.enter(exit.to, distance, Way { view, step });
            self.reaches[exit.doorway as usize].push(Reach { hub: number, to_ends });
            self.flood.spread(self.graph, index, &NearestFirst);
        }
    }

    /// Whether a way that is already in the room is about as short, to both ends of the doorway.
    fn is_repeat(&self, arrival: &Arrival) -> bool {
        let [low, high] = arrival.exit.ends();
        let limits = arrival.to_ends.map(|metres| metres + TUNING.sign_saving);
        let mut ways = self.found[arrival.exit.to.0 as usize].iter();
        ways.any(|way| way.view.distance_to(low) <= limits[0] && way.view.distance_to(high) <= limits[1])
    }

    /// Whether going by an earlier hub is nearly as short, to both ends of the doorway.
    fn is_served(&self, arrival: &Arrival) -> bool {
        let limits = arrival.to_ends.map(|metres| self.detour.added_to(metres));
        // The latest hubs are the nearest, and so the likeliest.
        self.reaches[arrival.exit.doorway as usize].iter().rev().any(|reach| {
            let to_hub = self.to_hubs[reach.hub as usize];
            (to_hub + reach.to_ends[0] <= limits[0]) & (to_hub + reach.to_ends[1] <= limits[1])
        })
    }

    fn add_step(&mut self, index: u32, arrival: &Arrival) -> StepId {
        let step = StepId(self.hubs.steps.len() as u32);
        let next = arrival.previous().map_or(StepId::ARRIVED, |previous| self.step_of[previous as usize]);
        self.hubs.steps.push(Step { doorway: arrival.exit.doorway, next });
        self.step_of.resize(self.step_of.len().max(index as usize + 1), StepId::ARRIVED);
        self.step_of[index as usize] = step;
        step
    }

    /// A flood comes to a room's nearest point first.
    fn enter(&mut self, room: RoomId, distance: f32, way: Way) {
        let ways = &mut self.found[room.0 as usize];
        if ways.is_empty() {
            self.entered.push((room, distance));
        }
        ways.push(way);
    }

    fn sign_rooms(&mut self, hub: u32, at: Vec2) {
        for (room, nearest) in self.entered.drain(..) {
            let found = &mut self.found[room.0 as usize];
            let line = found[0].view.line;
            let by = if found.iter().all(|way| way.view.line == line) { line } else { Line::starting_at(at) };
            let first = self.hubs.ways.len() as u32;
            self.hubs.ways.append(found);
            let ways = first..self.hubs.ways.len() as u32;
            self.hubs.signs[room.0 as usize].push(Sign { hub, nearest, by, ways });
        }
    }
}
