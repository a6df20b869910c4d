//! Which point is a bot's to take or hold, and where it goes for ammunition.

use botscope_trace::{PhraseRef, phrase};
use botscope_world::Location;
use glam::Vec3;

use super::context::{Context, Travel};
use super::{PILOTING, TACTICS};
use crate::rules::{Point, RULES};
use crate::space::within;

/// A bot's point, as it knows it.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub name: &'a str,
    pub centre: Vec3,
    /// Its own place on the point.
    pub post: Vec3,
    pub state: Point,
}

impl<'a> Context<'a> {
    pub fn assignment(&self) -> Option<Assignment<'a>> {
        let index = self.task.point?;
        let Location { name, at } = &self.level().locations().points[index];
        Some(Assignment {
            name,
            centre: *at,
            post: self.arena.post(index, self.me.slot),
            state: self.points[index],
        })
    }

    /// Whether it stands on its point, and the point needs it there.
    pub fn is_needed_here(&self) -> bool {
        self.assignment().is_some_and(|point| {
            !point.state.is_safe_for(self.me.team) && within(self.here(), point.centre, RULES.point_radius)
        })
    }

    /// Goes to its place on the point and stays there.
    pub fn man_post(&mut self, point: &Assignment, node: &str) -> Travel {
        let slack = RULES.point_radius - point.post.distance(point.centre) - PILOTING.stride;
        let travel = self.go_to(point.post, slack, node);
        match travel {
            Travel::Arrived if point.state.owner == Some(self.me.team) => self.orders.hold = Some("guard"),
            Travel::Arrived => self.orders.hold = Some("capture"),
            Travel::Failed => self.task.point = None,
            Travel::Underway => {}
        }
        travel
    }

    /// Whether a goal that no path reaches is its post on the only point that it has not failed to reach.
    /// It then goes as near as it can, from where it may at least have a shot.
    pub(super) fn makes_do_with(&mut self, goal: Vec3, node: &str) -> bool {
        let mut points = self.level().locations().points.iter().enumerate();
        let is_last = self.assignment().is_some_and(|point| point.post == goal)
            && points.all(|(index, it)| Some(index) == self.task.point || self.task.shuns(it.at, self.now));
        if is_last && self.task.last_resort.replace(goal) != Some(goal) {
            let mut choice = self.log.decision("choice", node);
            choice.chosen("go as near as it can").reason("no path leads to the goal");
            choice.rejected("give up", "there is no other point to try");
        }
        is_last
    }

    /// Spreads the team over the points: from time to time each bot takes the point that costs least,
    /// given where its teammates have said that they are going. Returns whether its point changed.
    pub fn review_task(&mut self, node: &str) -> bool {
        let is_due =
            self.task.point.is_none() || self.now.since(self.task.reviewed_at) >= TACTICS.review_interval;
        if !is_due || self.is_needed_here() {
            return false;
        }
        self.task.reviewed_at = self.now;
        let (team, current, mates) = (self.me.team, self.task.point, self.team);
        let (points, me, here) = (self.points, self.me.slot, self.here());
        let cost = |index: usize, place: &Location| {
            let others = mates.iter().filter(|mate| mate.slot != me && mate.point == Some(index)).count();
            let penalty = |applies: bool, cost: f32| if applies { cost } else { 0.0 };
            Some(
                here.distance(place.at) / RULES.run_speed
                    + TACTICS.crowding_cost * others as f32 / mates.len() as f32
                    + penalty(points[index].is_safe_for(team), TACTICS.safe_cost)
                    + penalty(current.is_some_and(|current| current != index), TACTICS.change_cost),
            )
        };
        let words = Wording { option: "point {}", cost: "costs {} s (the walk plus penalties)", unfit: "" };
        self.task.point = self.choose(&self.level().locations().points, current, cost, &words, node);
        self.task.point != current
    }

    /// The nearest resupply point that it has not just failed to reach.
    pub fn choose_depot(&mut self, node: &str) -> Option<&'a Location> {
        let (depots, here) = (&self.level().locations().resupply, self.here());
        let words = Wording { option: "resupply {}", cost: "{} m away", unfit: "" };
        self.choose(depots, None, |_, depot| Some(here.distance(depot.at)), &words, node)
            .map(|index| &depots[index])
    }

    /// Goes to a resupply point and stands there.
    pub fn draw_ammo(&mut self, depot: Vec3, node: &str) -> Travel {
        let travel = self.go_to(depot, RULES.resupply_radius - PILOTING.stride, node);
        self.orders.hold = (travel == Travel::Arrived).then_some("resupply");
        travel
    }

    /// The cheapest place that has a cost and is not shunned. It is recorded unless it is `current`.
    pub fn choose(
        &mut self,
        places: &[Location],
        current: Option<usize>,
        cost: impl Fn(usize, &Location) -> Option<f32>,
        words: &Wording,
        node: &str,
    ) -> Option<usize> {
        let is_shunned = |place: &Location| self.task.shuns(place.at, self.now);
        let open = places.iter().enumerate().filter(|(_, place)| !is_shunned(place));
        let costed = open.filter_map(|(index, place)| Some((index, cost(index, place)?)));
        let (best, least) = costed.min_by(|a, b| a.1.total_cmp(&b.1))?;
        if Some(best) == current {
            return current;
        }
        let mut choice = self.log.decision("choice", node);
        choice
            .chosen(phrase!(words.option, places[best].name.as_str()))
            .reason(phrase!(words.cost, least.round()));
        for (index, place) in places.iter().enumerate().filter(|(index, _)| *index != best) {
            let name = [place.name.as_str().into()];
            let option = PhraseRef::new(words.option, &name);
            match cost(index, place) {
                _ if is_shunned(place) => choice.rejected(option, "it has just failed to get there"),
                Some(cost) => choice.rejected(option, phrase!(words.cost, cost.round())),
                None => choice.rejected(option, words.unfit),
            };
        }
        Some(best)
    }
}

/// How a choice between places reads in the trace.
pub(crate) struct Wording {
    /// Takes the place's name.
    pub option: &'static str,
    /// Takes the place's cost.
    pub cost: &'static str,
    /// Why a place has no cost.
    pub unfit: &'static str,
}
