//! The level as the players know it before the match starts.

use std::sync::Arc;

use botscope_world::{Level, LocationId, Obstacle, Refusal, RoomId};
use glam::Vec3;

use crate::SetupError;
use crate::rules::{Fixture, RULES, Slot, Team};
use crate::space::within;

/// The most places to stand on one domination point.
const POSTS: usize = 9;

#[derive(Clone, Debug)]
pub(crate) struct Arena {
    pub level: Arc<Level>,
    pub team_size: usize,
    /// Where each bot enters play.
    pub spawns: Vec<Vec3>,
    /// The room of each team's spawn. A bot that cannot walk there has left the playing area.
    pub homes: [RoomId; 2],
    /// The least and greatest corners of a crate that is an object, and no part of the level.
    pub loose_crate: Option<(Vec3, Vec3)>,
    /// The same of a rail that kills whoever steps on it.
    pub live_rail: Option<(Vec3, Vec3)>,
    /// A door that never opens, or a lift that never comes.
    pub broken: Option<Fixture>,
    /// For each domination point, places to stand on it.
    posts: Vec<Vec<Vec3>>,
}

impl Arena {
    pub fn new(level: Arc<Level>, team_size: usize) -> Result<Self, SetupError> {
        let (places, navmesh) = (level.locations(), level.navmesh());
        let unplayable = |cause: String| SetupError::Level { level: level.name().into(), cause };
        if places.points.is_empty() || places.resupply.is_empty() {
            return Err(unplayable("it needs a domination point and a resupply point".into()));
        }
        let home = |team: usize| {
            let name = places.describe(LocationId::Spawn(team));
            let spot = navmesh.locate(places.spawns[team]);
            spot.map(|spot| spot.room)
                .ok_or_else(|| unplayable(format!("{name} is not where a bot can stand")))
        };
        let homes = [home(0)?, home(1)?];
        let spawns = places.spawns.iter().flat_map(|&spawn| navmesh.spread(spawn, team_size)).collect();
        let posts_on = |point: Vec3| {
            let mut posts = navmesh.spread(point, POSTS);
            posts.retain(|&post| within(post, point, RULES.point_radius - 1.0));
            posts.retain(|&post| navmesh.walks_straight(point, post));
            if posts.is_empty() { vec![point] } else { posts }
        };
        let posts = places.points.iter().map(|point| posts_on(point.at)).collect();
        Ok(Self { level, team_size, spawns, homes, loose_crate: None, live_rail: None, broken: None, posts })
    }

    /// Whether feet at this point are on the live rail.
    pub fn is_deadly(&self, feet: Vec3) -> bool {
        self.live_rail.is_some_and(|(min, max)| within(feet, feet.clamp(min, max), 0.0))
    }

    /// Whether the loose crate refused a move from this point, and not the level.
    pub fn is_crate_hit(&self, feet: Vec3, refusal: &Refusal) -> bool {
        let Some((min, max)) = self.loose_crate else { return false };
        let reach = self.level.body().radius + self.level.grid().cell_size();
        let is_its_side = matches!(refusal.obstacle, Obstacle::Step { .. });
        is_its_side && within(feet, feet.clamp(min, max), reach)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..2 * self.team_size).map(Slot)
    }

    /// Where a team's bots are in any list by slot.
    pub fn roster(&self, team: Team) -> std::ops::Range<usize> {
        team.index() * self.team_size..(team.index() + 1) * self.team_size
    }

    pub fn team_of(&self, slot: Slot) -> Team {
        Team::BOTH[slot.0 / self.team_size]
    }

    /// Such as `red-3`.
    pub fn name_of(&self, slot: Slot) -> String {
        format!("{}-{}", self.team_of(slot), slot.0 % self.team_size + 1)
    }

    /// Every place to stand on every point.
    pub fn posts(&self) -> impl Iterator<Item = Vec3> {
        self.posts.iter().flatten().copied()
    }

    /// A bot's own place on a point, so that a team does not make for one spot.
    pub fn post(&self, point: usize, slot: Slot) -> Vec3 {
        let posts = &self.posts[point];
        posts[slot.0 % self.team_size % posts.len()]
    }
}
