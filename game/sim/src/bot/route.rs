//! A path, and how far along it a bot has got.

use botscope_world::{Navmesh, Path, Stop};
use glam::Vec3;

use super::PILOTING;
use crate::space::{offset, within};

/// A path's use of a lift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ride {
    pub lift: usize,
    pub from: Stop,
    /// The index of the path's point at the landing. The deck at each stop and the far landing follow it.
    pub landing: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    pub path: Path,
    pub ride: Option<Ride>,
    /// The index of the point that the bot is heading for.
    pub waypoint: usize,
    /// Metres from that point to the end.
    beyond: f32,
}

impl Route {
    pub fn new() -> Self {
        Self { path: Path::roomy(), ..Self::default() }
    }

    pub fn start(&mut self, path: &Path, ride: Option<Ride>) {
        self.path.copy_from(path);
        self.ride = ride;
        (self.waypoint, self.beyond) = (0, path.length());
        self.skip();
    }

    /// `None` for a path that failed.
    pub fn next_point(&self) -> Option<Vec3> {
        self.path.points.get(self.waypoint).copied()
    }

    pub fn is_on_last_leg(&self) -> bool {
        self.waypoint + 1 >= self.path.points.len()
    }

    /// Metres to the end.
    pub fn remaining(&self, from: Vec3) -> Option<f32> {
        self.next_point().map(|point| offset(from, point).length() + self.beyond)
    }

    /// Heads for the point after this one, if there is one.
    pub fn skip(&mut self) {
        if let Some(&[from, to, ..]) = self.path.points.get(self.waypoint..) {
            self.beyond -= offset(from, to).length();
            self.waypoint += 1;
        }
    }

    /// Its ride, once the landing is the next waypoint or has been passed.
    pub fn ride_at_hand(&self) -> Option<Ride> {
        self.ride.filter(|ride| self.waypoint >= ride.landing)
    }

    /// Passes the waypoints that a bot has reached, or can cut inside without leaving the navmesh.
    /// It stops at a lift.
    pub fn advance(&mut self, at: Vec3, navmesh: &Navmesh) {
        while let Some(&[point, next, ..]) = self.path.points.get(self.waypoint..)
            && self.ride_at_hand().is_none()
            && within(at, point, PILOTING.corner_radius)
            && (within(at, point, PILOTING.waypoint_radius) || navmesh.walks_straight(at, next))
        {
            self.skip();
        }
    }

    /// Metres from the leg that the bot should be on.
    pub fn drift(&self, at: Vec3) -> f32 {
        let Some(&[from, to, ..]) = self.path.points.get(self.waypoint.saturating_sub(1)..) else {
            return 0.0;
        };
        let (leg, gone) = (offset(from, to), offset(from, at));
        gone.distance(leg * (gone.dot(leg) / leg.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0))
    }
}
