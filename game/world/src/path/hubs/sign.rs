//! What a room knows of one hub.

use std::ops::Range;

use glam::Vec2;

use crate::path::view::{Line, View};

/// Tells a room of a hub, and of the ways there. Different parts of a large room take different ways.
#[derive(Clone, Debug)]
pub(super) struct Sign {
    pub hub: u32,
    /// Metres from the hub to the nearest point of the room.
    pub nearest: f32,
    /// From the hub to a point that all its ways pass.
    pub by: Line,
    /// Its share of all the level's ways.
    pub ways: Range<u32>,
}

impl Sign {
    /// No way from the hub to a point in the room is shorter.
    #[inline]
    pub fn least_walk_to(&self, point: Vec2) -> f32 {
        self.by.distance_to(point).max(self.nearest)
    }

    /// Its own ways among all the level's.
    #[inline]
    pub fn ways_in<'a>(&self, all: &'a [Way]) -> &'a [Way] {
        &all[self.ways.start as usize..self.ways.end as usize]
    }
}

/// One way between a room and a hub.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    /// From the hub into the room.
    pub view: View,
    /// The first step back towards the hub.
    pub step: StepId,
}

/// A step's place among all the level's steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct StepId(pub u32);

impl StepId {
    /// In the hub's own room no step is left to take.
    pub const ARRIVED: Self = Self(u32::MAX);
}

/// A doorway to go through on the way to a hub.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub doorway: u32,
    pub next: StepId,
}
