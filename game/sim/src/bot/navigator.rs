//! Keeps a route to the goal, and notices when the bot is getting nowhere along it.

use botscope_world::{Method, Navmesh, Path, RoomId, Status};
use glam::Vec3;

use super::PILOTING;
use super::route::{Ride, Route};
use crate::clock::Tick;
use crate::space::within;

/// A goal that moves less than this many metres is the same goal.
const SAME_GOAL: f32 = 0.05;
/// A bot this many metres from its leg checks that it can still walk to the waypoint.
const ADRIFT: f32 = 0.25;

/// A path that the planner is asked to find.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub method: Method,
    pub from: Vec3,
    pub to: Vec3,
}

#[derive(Clone, Debug)]
pub(crate) struct Navigator {
    pub goal: Option<Vec3>,
    pub on_navmesh: bool,
    /// The nearest place in the playing area, while the bot is outside it.
    pub way_back: Option<Vec3>,
    /// Rises with each change of plan.
    pub revision: u32,
    method: Method,
    route: Route,
    has_route: bool,
    request: Option<Request>,
    asked_at: Tick,
    is_waiting: bool,
    /// The least that has remained of the route, in metres.
    best: f32,
    progress_at: Tick,
}

impl Navigator {
    pub fn new(method: Method) -> Self {
        Self {
            goal: None,
            on_navmesh: true,
            way_back: None,
            revision: 0,
            method,
            route: Route::new(),
            has_route: false,
            request: None,
            asked_at: Tick::LONG_AGO,
            is_waiting: false,
            best: 0.0,
            progress_at: Tick::default(),
        }
    }

    /// The route being followed, which for a moment may still lead to the previous goal.
    pub fn route(&self) -> Option<&Route> {
        self.has_route.then_some(&self.route)
    }

    pub fn route_mut(&mut self) -> Option<&mut Route> {
        self.has_route.then_some(&mut self.route)
    }

    /// Metres to the end of the route for the present goal.
    pub fn remaining(&self, from: Vec3) -> Option<f32> {
        self.route().filter(|_| !self.is_waiting)?.remaining(from)
    }

    pub fn is_bound_for(&self, goal: Vec3) -> bool {
        self.goal.is_some_and(|own| own.distance(goal) <= SAME_GOAL)
    }

    /// Seconds for which it has had a goal and got no nearer.
    pub fn stalled(&self, now: Tick) -> f32 {
        if self.goal.is_some() { now.since(self.progress_at) } else { 0.0 }
    }

    /// Whether the path finder says that no walk leads to the goal.
    pub fn is_cut_off(&self) -> bool {
        let is_partial = self.route().is_some_and(|route| route.path.status == Status::Partial);
        is_partial && !self.is_waiting && self.way_back.is_none()
    }

    pub fn set_goal(&mut self, goal: Option<Vec3>, from: Vec3, now: Tick) {
        match goal {
            Some(goal) if self.is_bound_for(goal) => {}
            Some(_) => {
                (self.goal, self.progress_at) = (goal, now);
                self.replan(from, now);
            }
            None if self.goal.is_some() => {
                (self.goal, self.request, self.is_waiting) = (None, None, false);
                self.drop_route();
            }
            None => {}
        }
    }

    pub fn replan(&mut self, from: Vec3, now: Tick) {
        self.request = self.goal.map(|to| Request { method: self.method, from, to });
        (self.asked_at, self.is_waiting) = (now, self.request.is_some());
        self.revision += u32::from(!self.has_route);
    }

    /// After a ride, whose route may by now be for an old goal, or lead back to the lift.
    pub fn replan_from_landing(&mut self, from: Vec3, now: Tick) {
        self.route.ride = None;
        self.replan(from, now);
    }

    fn drop_route(&mut self) {
        self.has_route = false;
        self.revision += 1;
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub fn receive(&mut self, path: &Path, ride: Option<Ride>) {
        if std::mem::take(&mut self.is_waiting) {
            self.route.start(path, ride);
            (self.has_route, self.best) = (true, path.length());
            self.revision += 1;
        }
    }

    /// Finds the bot on the navmesh. `home` is a room of the playing area.
    pub fn locate(&mut self, at: Vec3, navmesh: &Navmesh, home: RoomId) {
        let spot = navmesh.locate(at);
        self.on_navmesh = spot.is_some();
        self.way_back = match spot {
            Some(spot) if navmesh.connects(spot.room, home) => None,
            _ => navmesh.nearest_reachable(at, home).map(|spot| spot.position),
        };
    }

    /// Plans again if the bot has been carried to where its route is no use, and says whether it did.
    pub fn mend_route(&mut self, at: Vec3, navmesh: &Navmesh, now: Tick) -> bool {
        let is_ready = !self.is_waiting && self.way_back.is_none();
        if !is_ready || !self.has_route || now.since(self.asked_at) < PILOTING.replan_interval {
            return false;
        }
        let is_useless = self.route.next_point().is_none_or(|point| {
            let is_doubtful = self.route.drift(at) > ADRIFT || self.stalled(now) > PILOTING.replan_interval;
            is_doubtful && !within(at, point, PILOTING.waypoint_radius) && !navmesh.walks_straight(at, point)
        });
        if is_useless {
            self.replan(at, now);
        }
        is_useless
    }

    /// Being carried is progress. The route is brought up to this point of its ride, counted from the landing.
    pub fn track_ride(&mut self, point: usize, now: Tick) {
        self.progress_at = now;
        if let Some(ride) = self.route.ride_at_hand() {
            (self.route.waypoint..ride.landing + point).for_each(|_| self.route.skip());
        }
    }

    /// Keeps up with the bot, every tick.
    pub fn track(&mut self, at: Vec3, navmesh: &Navmesh, passes_waypoints: bool, now: Tick) {
        if self.has_route && self.is_waiting && now.since(self.asked_at) > PILOTING.coast {
            self.drop_route();
        }
        if self.has_route && passes_waypoints {
            self.route.advance(at, navmesh);
        }
        if let Some(remaining) = self.remaining(at).filter(|&left| left < self.best - PILOTING.stride) {
            (self.best, self.progress_at) = (remaining, now);
        }
    }
}
