//! All that a brain may know and do. It has no way to reach an enemy but through the bot's senses.

use botscope_trace::{BotDraft, phrase};
use botscope_world::{Cover, Level};
use glam::Vec3;

use super::orders::{Look, Motion, Orders};
use super::senses::{Percept, Senses};
use super::task::Task;
use super::{Navigator, PILOTING, TACTICS};
use crate::arena::Arena;
use crate::clock::Tick;
use crate::dice::Dice;
use crate::rules::{Character, Point, RULES, Slot, accuracy};
use crate::space::{lift, within};

/// Seconds for which a bot looks towards an enemy that it noticed and cannot see.
const CURIOSITY: f32 = 1.5;
/// A new enemy must be this share of the present target's range to take its place.
const LOYALTY: f32 = 0.6;

/// What a bot tells its team by radio.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Report {
    pub slot: Slot,
    /// `None` while it is dead.
    pub position: Option<Vec3>,
    pub point: Option<usize>,
    pub goal: Option<Vec3>,
}

/// How a journey stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Underway,
    Arrived,
    /// No walk leads there, or the way is blocked.
    Failed,
}

pub(crate) struct Context<'a> {
    pub now: Tick,
    pub me: &'a Character,
    pub arena: &'a Arena,
    /// The scoreboard.
    pub points: &'a [Point],
    /// The whole team, this bot included.
    pub team: &'a [Report],
    pub senses: &'a mut Senses,
    pub navigator: &'a Navigator,
    pub task: &'a mut Task,
    pub dice: &'a mut Dice,
    /// The enemy that it was fighting when it last thought.
    pub quarry: Option<Slot>,
    /// How it was moving then.
    pub last_motion: Motion,
    pub orders: Orders,
    /// Room to list places to hide in.
    pub covers: &'a mut Vec<Cover>,
    /// Takes its decisions.
    pub log: BotDraft<'a>,
}

impl<'a> Context<'a> {
    pub fn level(&self) -> &'a Level {
        &self.arena.level
    }

    pub fn here(&self) -> Vec3 {
        self.me.position()
    }

    pub fn range_to(&self, point: Vec3) -> f32 {
        self.here().distance(point)
    }

    pub fn mates(&self) -> impl Iterator<Item = &'a Report> + use<'a> {
        let me = self.me.slot;
        self.team.iter().filter(move |mate| mate.slot != me)
    }

    /// Spends a ray on whether a place on the floor is in sight and no further than `range`.
    pub fn sees_place(&mut self, place: Vec3, range: f32) -> bool {
        let (level, body) = (self.level(), self.level().body());
        self.range_to(place) <= range
            && self.senses.rays.sees(level, self.me.eyes(body), place + Vec3::Y * body.height) == Some(true)
    }

    /// Makes for a goal. If others are in the way, `slack` metres from it is near enough.
    pub fn go_to(&mut self, goal: Vec3, slack: f32, node: &str) -> Travel {
        let is_bound = self.navigator.is_bound_for(goal);
        let stalled = if is_bound { self.navigator.stalled(self.now) } else { 0.0 };
        let will_do = self.task.reached == Some(goal) || stalled > 2.0 * PILOTING.patience;
        if within(
            self.here(),
            goal,
            if will_do { slack.max(PILOTING.arrive_radius) } else { PILOTING.arrive_radius },
        ) {
            self.task.reached = Some(goal);
            return Travel::Arrived;
        }
        self.task.reached = None;
        if is_bound && self.navigator.is_cut_off() && !self.makes_do_with(goal, node) {
            self.log.decision("choice", node).chosen("give up").reason("no path leads to the goal");
        } else if stalled > PILOTING.give_up_after {
            self.log
                .decision("choice", node)
                .chosen("give up")
                .reason(phrase!("no progress for {} s", stalled));
        } else {
            self.orders.motion = Motion::GoTo(goal);
            return Travel::Underway;
        }
        self.task.shun(goal, self.now);
        Travel::Failed
    }

    pub fn enemies_in_sight(&self) -> impl Iterator<Item = &Percept> {
        self.senses.percepts.iter().filter(|percept| percept.is_in_sight())
    }

    /// The enemy in sight and within `range` that is best to fight: the nearest, but it is slow to change.
    pub fn threat(&self, range: f32) -> Option<Percept> {
        let cost = |enemy: &Percept| {
            self.range_to(enemy.position) * if Some(enemy.slot) == self.quarry { LOYALTY } else { 1.0 }
        };
        let in_range = self.enemies_in_sight().filter(|enemy| self.range_to(enemy.position) <= range);
        in_range.min_by(|a, b| cost(a).total_cmp(&cost(b))).copied()
    }

    /// Whom a fight is with: a threat in sight, or else the quarry as it is remembered.
    pub fn opponent(&self) -> Option<Percept> {
        let remembered = || self.senses.recall(self.quarry?).filter(|quarry| !quarry.is_in_sight()).copied();
        self.threat(TACTICS.disengage_range).or_else(remembered)
    }

    /// The chance of hitting an enemy with a shot fired now.
    pub fn accuracy(&self, enemy: &Percept) -> f32 {
        accuracy(self.level().body(), self.range_to(enemy.position), self.me.speed(), self.me.aimed)
    }

    /// The same chance if it stood still and took its time.
    pub fn best_accuracy(&self, enemy: &Percept) -> f32 {
        accuracy(self.level().body(), self.range_to(enemy.position), 0.0, RULES.aim_time)
    }

    /// Aims at an enemy, and fires if the chance of a hit is at least `least_accuracy`.
    pub fn engage(&mut self, enemy: &Percept, least_accuracy: f32, node: &str) {
        self.orders.fire = enemy.is_in_sight() && self.accuracy(enemy) >= least_accuracy;
        (self.orders.look, self.orders.target) = (Look::Aim, Some(enemy.slot));
        if self.quarry.replace(enemy.slot) == Some(enemy.slot) {
            return;
        }
        let here = self.here();
        let mut choice = self.log.decision("choice", node);
        choice.chosen(phrase!("target {bot}", enemy.slot.id()));
        choice.reason(phrase!("the nearest in sight, at {} m", here.distance(enemy.position).round()));
        for other in self.senses.percepts.iter().filter(|other| other.slot != enemy.slot).take(3) {
            let why = if other.is_in_sight() { "{} m away" } else { "out of sight, {} m away" };
            let range = here.distance(other.position).round();
            choice.rejected(phrase!("target {bot}", other.slot.id()), phrase!(why, range));
        }
    }

    /// Looks towards the last sign of an enemy, or else about itself.
    pub fn keep_watch(&mut self) {
        let fresh = self.senses.percepts.iter().filter(|each| self.now.since(each.noticed_at) < CURIOSITY);
        let nearest = fresh.min_by(|a, b| self.range_to(a.position).total_cmp(&self.range_to(b.position)));
        self.orders.look = nearest.map_or(Look::Around, |enemy| Look::At(enemy.eyes));
    }

    /// A place within `range` of `centre` and in a straight walk from it, at random.
    pub fn somewhere_near(&mut self, centre: Vec3, range: f32) -> Option<Vec3> {
        let navmesh = self.level().navmesh();
        (0..8).find_map(|_| {
            let away = self.dice.heading() * self.dice.between(range / 3.0, range);
            let spot = navmesh.locate(centre + lift(away))?.position;
            (navmesh.walks_straight(centre, spot) && self.range_to(spot) > 1.0).then_some(spot)
        })
    }
}
