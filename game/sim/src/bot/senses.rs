//! Sight, hearing and memory: all that a bot knows of its enemies.

use botscope_world::Level;
use glam::Vec3;

use super::PILOTING;
use crate::clock::{TICK, Tick};
use crate::rules::{Character, Fixtures, RULES, Slot};
use crate::space::{facing, heading, within};

/// The most enemies that a bot keeps in mind.
pub(crate) const MOST_PERCEPTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Sight,
    /// It heard the enemy fire, or was hit by it.
    Sound,
    Memory,
}

impl Sense {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sight => "sight",
            Self::Sound => "sound",
            Self::Memory => "memory",
        }
    }
}

/// An enemy, as it was when last noticed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Percept {
    pub slot: Slot,
    pub sense: Sense,
    pub noticed_at: Tick,
    pub seen_at: Tick,
    pub position: Vec3,
    pub velocity: Vec3,
    pub eyes: Vec3,
    /// The best part of it to shoot at.
    pub mark: Vec3,
}

impl Percept {
    pub fn is_in_sight(&self) -> bool {
        self.sense == Sense::Sight
    }

    /// Where to point a weapon now, which is a little after the look that saw it.
    pub fn lead(&self, now: Tick) -> Vec3 {
        let ahead = if self.is_in_sight() { now.since(self.noticed_at) + TICK } else { 0.0 };
        self.mark + self.velocity.with_y(0.0) * ahead
    }
}

/// What is left of a thought's budget of sight rays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rays(u32);

impl Rays {
    /// Takes `count` rays from the budget, if it has them.
    pub fn spend(&mut self, count: u32) -> bool {
        self.0.checked_sub(count).map(|left| self.0 = left).is_some()
    }

    /// `None` when the budget is spent.
    pub fn sees(&mut self, level: &Level, from: Vec3, to: Vec3) -> Option<bool> {
        self.spend(1).then(|| level.sees(from, to))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Senses {
    pub percepts: Vec<Percept>,
    pub rays: Rays,
    /// The enemy that the next look starts from, so that a short budget overlooks nobody for long.
    next: usize,
}

impl Senses {
    pub fn new() -> Self {
        Self { percepts: Vec::with_capacity(MOST_PERCEPTS), rays: Rays::default(), next: 0 }
    }

    pub fn recall(&self, slot: Slot) -> Option<&Percept> {
        self.percepts.iter().find(|percept| percept.slot == slot)
    }

    /// Looks and listens, to its `target` first, and renews the budget of rays.
    pub fn update(
        &mut self,
        me: &Character,
        target: Option<Slot>,
        enemies: &[Character],
        level: &Level,
        fixtures: &Fixtures,
        now: Tick,
    ) {
        let index_of = |slot: Slot| slot.0 - enemies[0].slot.0;
        // Every death is announced to all.
        self.percepts.retain(|percept| {
            me.is_alive()
                && enemies[index_of(percept.slot)].is_alive()
                && now.since(percept.noticed_at) < RULES.memory
        });
        self.percepts.iter_mut().for_each(|percept| percept.sense = Sense::Memory);
        self.rays = Rays(PILOTING.lookout_rays);
        if me.is_alive() && !me.is_plummeting(now) {
            let (first, target) = (self.next, target.map(index_of));
            let rest = (first..enemies.len()).chain(0..first).filter(|&index| Some(index) != target);
            for index in target.into_iter().chain(rest) {
                let had_rays = self.rays.0 > 0;
                self.notice(me, &enemies[index], Some(index) == target, level, fixtures, now);
                if had_rays {
                    self.next = (index + 1) % enemies.len();
                }
            }
        }
        self.rays.0 += PILOTING.rays - PILOTING.lookout_rays;
    }

    fn notice(
        &mut self,
        me: &Character,
        enemy: &Character,
        is_target: bool,
        level: &Level,
        fixtures: &Fixtures,
        now: Tick,
    ) {
        let (here, there, body) = (me.position(), enemy.position(), level.body());
        let range = here.distance(there);
        if !enemy.is_alive() || range > RULES.shot_range {
            return;
        }
        let is_in_view = || facing(me.yaw).dot(heading(here, there)) >= libm::cosf(RULES.field_of_view / 2.0);
        let could_see =
            range <= RULES.sight_range && (within(here, there, RULES.touch_range) || is_in_view());
        let mut sees = |part| {
            self.rays.sees(level, me.eyes(body), part) == Some(true)
                && fixtures.cast(level, me.eyes(body), part).is_none()
        };
        let is_new = |tick: Tick| now.0 - tick.0 < i64::from(PILOTING.think_ticks);
        let mut percept = Percept {
            slot: enemy.slot,
            sense: Sense::Sight,
            noticed_at: now,
            seen_at: now,
            position: there,
            velocity: enemy.velocity,
            eyes: enemy.eyes(body),
            mark: enemy.chest(body),
        };
        if could_see && sees(percept.eyes) {
            if is_target && !sees(percept.mark) {
                percept.mark = percept.eyes;
            }
        } else if is_new(enemy.fired_at) && range <= RULES.hearing_range
            || is_new(me.hurt_at) && me.hurt_by == Some(enemy.slot)
        {
            let seen_at = self.recall(enemy.slot).map_or(Tick::LONG_AGO, |known| known.seen_at);
            percept = Percept { sense: Sense::Sound, seen_at, velocity: Vec3::ZERO, ..percept };
        } else {
            return;
        }
        self.remember(percept, here);
    }

    /// A full memory makes room by dropping the farthest enemy that is out of sight, or else the farthest.
    fn remember(&mut self, percept: Percept, here: Vec3) {
        let dullness = |each: &Percept| {
            (each.seen_at < percept.noticed_at.after(-0.2), each.position.distance(here) as u32)
        };
        if let Some(known) = self.percepts.iter_mut().find(|known| known.slot == percept.slot) {
            *known = percept;
        } else if self.percepts.len() < MOST_PERCEPTS {
            self.percepts.push(percept);
        } else if let Some(dullest) = self.percepts.iter_mut().max_by_key(|each| dullness(each))
            && dullness(dullest) > dullness(&percept)
        {
            *dullest = percept;
        }
    }
}
