//! One bot's search for a route: on foot, and then by the lift that may be shorter.

use botscope_world::{Level, Path, Search, Status, Stop};

use crate::bot::{PILOTING, Request, Ride};
use crate::space::offset;

/// The search that is under way.
#[derive(Clone, Copy)]
enum Leg {
    OnFoot,
    ToLift(Ride),
    FromLift(Ride),
}

pub(crate) struct Journey {
    /// The best so far.
    pub path: Path,
    pub ride: Option<Ride>,
    under_way: Option<(Request, Leg)>,
    search: Search,
    to_lift: Path,
    from_lift: Path,
}

impl Journey {
    pub fn new() -> Self {
        let [path, to_lift, from_lift] = [(); 3].map(|()| Path::roomy());
        Self { path, ride: None, under_way: None, search: Search::default(), to_lift, from_lift }
    }

    /// Drops any search that was under way.
    pub fn begin(&mut self, level: &Level, request: Request) {
        self.search.begin(level.navmesh(), request.method, request.from, request.to);
        (self.under_way, self.ride) = (Some((request, Leg::OnFoot)), None);
    }

    /// Works until the route is found or `budget` runs out, and says whether it is found.
    pub fn advance(&mut self, level: &Level, budget: &mut u32) -> bool {
        let navmesh = level.navmesh();
        while let Some((request @ Request { method, from, to }, leg)) = self.under_way {
            let found = match leg {
                Leg::OnFoot => &mut self.path,
                Leg::ToLift(_) => &mut self.to_lift,
                Leg::FromLift(_) => &mut self.from_lift,
            };
            if !self.search.advance(navmesh, budget, found) {
                return false;
            }
            let next = match leg {
                _ if found.status != Status::Complete => None,
                Leg::OnFoot => likeliest_ride(level, request, found.length()).map(Leg::ToLift),
                Leg::ToLift(ride) => Some(Leg::FromLift(ride)),
                Leg::FromLift(ride) => {
                    self.take_if_shorter(level, ride);
                    None
                }
            };
            let landing = |ride: Ride, stop| level.lifts()[ride.lift].landing(stop);
            match next {
                Some(Leg::ToLift(ride)) => self.search.begin(navmesh, method, from, landing(ride, ride.from)),
                Some(Leg::FromLift(ride)) => {
                    self.search.begin(navmesh, method, landing(ride, ride.from.other()), to)
                }
                _ => {}
            }
            self.under_way = next.map(|leg| (request, leg));
        }
        true
    }

    fn take_if_shorter(&mut self, level: &Level, ride: Ride) {
        if self.to_lift.length() + cost_of(level, ride) + self.from_lift.length() >= self.path.length() {
            return;
        }
        let lift = &level.lifts()[ride.lift];
        self.path.copy_from(&self.to_lift);
        self.ride = Some(Ride { landing: self.path.points.len() - 1, ..ride });
        self.path.points.extend([lift.deck(ride.from), lift.deck(ride.from.other())]);
        self.path.points.extend(&self.from_lift.points);
        self.path.rooms.extend(&self.from_lift.rooms);
    }
}

/// The ride that is shortest as the crow flies, if that is shorter than the walk. It must lead towards
/// the goal's floor.
fn likeliest_ride(level: &Level, Request { from, to, .. }: Request, walk: f32) -> Option<Ride> {
    let stop = if to.y > from.y { Stop::Bottom } else { Stop::Top };
    let rides = level.lifts().iter().enumerate().filter(|(_, lift)| (to.y - from.y).abs() > lift.rise / 2.0);
    let estimates = rides.map(|(index, lift)| {
        let ride = Ride { lift: index, from: stop, landing: 0 };
        let walks =
            offset(from, lift.landing(stop)).length() + offset(lift.landing(stop.other()), to).length();
        (ride, walks + cost_of(level, ride))
    });
    estimates.filter(|(_, metres)| *metres < walk).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(ride, _)| ride)
}

/// From landing to landing, in metres of walking.
fn cost_of(level: &Level, ride: Ride) -> f32 {
    let [bottom, top] = Stop::BOTH.map(|stop| level.lifts()[ride.lift].landing(stop));
    offset(bottom, top).length() + PILOTING.lift_cost
}
