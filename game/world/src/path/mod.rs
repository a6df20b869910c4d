//! Path finding that can be paused, and that allocates nothing once warm.

mod corridor;
mod end;
mod flood;
mod funnel;
mod hubs;
mod landmarks;
mod pockets;
mod queue;
mod rooms;
mod search;
mod tiles;
mod tuning;
mod view;
mod walk;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::RoomId;
use end::End;
pub(crate) use hubs::Hubs;
pub(crate) use landmarks::Landmarks;
pub(crate) use pockets::Pockets;
pub use search::{Method, Search};
pub(crate) use tiles::Tiles;
use tuning::TUNING;
pub use walk::Walk;

/// How far a path gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It ends at the goal.
    Complete,
    /// The goal cannot be reached; it ends as near as a walk can get.
    Partial,
    /// The start is off the navmesh; it has no points.
    #[default]
    Failed,
}

impl Status {
    /// The word that traces and the command line use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::Failed => "failed",
        }
    }
}

/// A way through the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub status: Status,
    /// The start, each turn, and the end.
    pub points: Vec<Vec3>,
    /// The rooms that it crosses, in order.
    pub rooms: Vec<RoomId>,
}

impl Path {
    /// With room for more points and rooms than a path usually has, so that no later path needs more memory.
    pub fn roomy() -> Self {
        const ROOMY: usize = 512;
        Self { status: Status::Failed, points: Vec::with_capacity(ROOMY), rooms: Vec::with_capacity(ROOMY) }
    }

    /// Metres, seen from above.
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
    }

    /// Becomes a copy of `other` in the memory that it already has.
    pub fn copy_from(&mut self, other: &Self) {
        self.status = other.status;
        self.points.clone_from(&other.points);
        self.rooms.clone_from(&other.rooms);
    }
}
