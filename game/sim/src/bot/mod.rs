//! What every bot has, whichever AI drives it: senses, a navigator, and a pilot.

mod assignment;
mod brain;
mod context;
mod gaze;
mod links;
mod navigator;
mod orders;
mod pilot;
mod route;
mod senses;
mod settings;
mod steering;
mod task;
mod traffic;

use botscope_trace::{BotDraft, phrase};
use botscope_world::Cover;
use glam::Vec2;

pub(crate) use assignment::{Assignment, Wording};
pub(crate) use brain::Brain;
pub(crate) use context::{Context, Report, Travel};
pub(crate) use links::Riding;
pub(crate) use navigator::{Navigator, Request};
pub(crate) use orders::{Motion, Orders};
pub(crate) use pilot::{Skills, Surroundings};
pub(crate) use route::Ride;
pub(crate) use senses::{MOST_PERCEPTS, Percept, Sense};
pub(crate) use settings::{PILOTING, TACTICS};
pub(crate) use traffic::Bearing;

use crate::Ai;
use crate::clock::Tick;
use crate::dice::{Dice, Stream};
use crate::rules::{Character, Input, Slot};
use pilot::Pilot;
use senses::Senses;
use task::Task;

pub(crate) struct Bot {
    pub brain: Box<dyn Brain>,
    pub senses: Senses,
    pub task: Task,
    pub orders: Orders,
    pub navigator: Navigator,
    pub pilot: Pilot,
    /// The `door` or `lift` that it is using or waiting for.
    pub link: Option<&'static str>,
    dice: Dice,
    /// Whether it was alive when it last thought.
    was_alive: bool,
}

impl Bot {
    pub fn new(ai: Ai, slot: Slot, seed: u64) -> Self {
        Self {
            brain: ai.brain(),
            senses: Senses::new(),
            task: Task::new(),
            orders: Orders::default(),
            navigator: Navigator::new(ai.search_method()),
            pilot: Pilot::default(),
            link: None,
            dice: Dice::new(seed, Stream::Bot(slot)),
            was_alive: false,
        }
    }

    /// The bots take turns, so that every tick has the same share of them. Death and respawning do not wait.
    pub fn is_due(&self, me: &Character, now: Tick) -> bool {
        let is_its_turn = Tick(now.0 + me.slot.0 as i64).is_every(PILOTING.think_ticks);
        me.is_alive() != self.was_alive || me.is_alive() && is_its_turn
    }

    /// Senses, then lets the brain give new orders.
    pub fn think(
        &mut self,
        me: &Character,
        around: &Surroundings,
        team: &[Report],
        covers: &mut Vec<Cover>,
        log: BotDraft,
    ) {
        let Surroundings { arena, world, .. } = *around;
        if me.is_alive() && !self.was_alive {
            self.task.point = None;
        }
        if !me.is_alive() {
            (self.pilot.riding, self.link) = (Riding::No, None);
        }
        self.was_alive = me.is_alive();
        let enemies = &world.characters[arena.roster(me.team.rival())];
        self.senses.update(me, self.orders.target, enemies, &arena.level, &world.fixtures, world.now);
        let is_aloft = me.stance.is_falling() && !me.is_plummeting(world.now);
        if !is_aloft && !self.pilot.riding.is_on_link() {
            self.navigator.locate(me.position(), arena.level.navmesh(), arena.homes[me.team.index()]);
        }
        let mut context = Context {
            now: world.now,
            me,
            arena,
            points: &world.points,
            team,
            senses: &mut self.senses,
            navigator: &self.navigator,
            task: &mut self.task,
            dice: &mut self.dice,
            quarry: self.orders.target,
            last_motion: self.orders.motion,
            orders: Orders::default(),
            covers,
            log,
        };
        self.brain.think(&mut context);
        self.orders = context.orders;
    }

    /// Asks for a path if the orders call for one.
    pub fn plan(&mut self, me: &Character, around: &Surroundings, log: &mut BotDraft) {
        if self.pilot.riding.is_on_link() {
            return;
        }
        let (here, now) = (me.position(), around.world.now);
        self.navigator.set_goal(self.orders.goal(), here, now);
        let can_mend =
            self.pilot.skills.recovers && !me.stance.is_falling() && self.pilot.riding == Riding::No;
        if can_mend && self.navigator.mend_route(here, around.arena.level.navmesh(), now) {
            log.decision("choice", NAVIGATION)
                .chosen("plan again")
                .reason("no straight walk leads to the next waypoint");
        }
    }

    /// Works out this tick's steering. Returns the bot that it has just begun to give way to.
    pub fn steer(&mut self, me: &Character, around: &Surroundings) -> Option<Slot> {
        let before = self.pilot.yields_to();
        let (level, world) = (&around.arena.level, around.world);
        self.navigator.track(me.position(), level.navmesh(), self.pilot.skills.passes_waypoints, world.now);
        self.pilot.riding.update(me, &mut self.navigator, level, world);
        self.link = match self.pilot.riding {
            Riding::No => links::is_using_door(me, level, &world.fixtures).then_some("door"),
            _ => Some("lift"),
        };
        let target = self.orders.target.and_then(|slot| self.senses.recall(slot));
        self.pilot.steer(me, &self.orders, &self.navigator, target, around);
        self.pilot.yields_to().filter(|&other| Some(other) != before)
    }

    pub fn explain_giving_way(&self, to: Slot, log: &mut BotDraft) {
        let why = match self.pilot.steering.want {
            Vec2::ZERO => "{bot} is held up, and this bot is only standing",
            _ => "{bot} is held up, and has the right of way",
        };
        log.decision("choice", NAVIGATION).chosen("give way").reason(phrase!(why, to.id()));
    }

    pub fn input(&self, me: &Character, around: &Surroundings) -> Input {
        let target = self.orders.target.and_then(|slot| self.senses.recall(slot));
        let (want, body) = (self.pilot.steering.want, around.arena.level.body());
        let velocity = self.pilot.velocity(me, &self.orders);
        Input { velocity, ..gaze::look(me, &self.orders, target, want, body, around.world.now) }
    }

    pub fn report(&self, me: &Character) -> Report {
        let position = me.is_in_play().then(|| me.position());
        Report { slot: me.slot, position, point: self.task.point, goal: self.orders.goal() }
    }
}

/// The node of the choices that are made below every brain.
pub(crate) const NAVIGATION: &str = "Navigation";
