//! One tick of the rules: move, shoot, die, respawn, capture and score.

use std::sync::Arc;

use botscope_trace::{Draft, phrase};
use glam::Vec3;

use super::{Character, Fixtures, Input, Point, RULES, Slot, Team, World, motion, weapon};
use crate::arena::Arena;
use crate::clock::{TICK, TICK_HZ, Tick};
use crate::dice::{Dice, Stream};
use crate::space::{offset, within, yaw_of};

/// A team's score is announced each time that it passes a multiple of this.
const SCORE_NEWS: u32 = 50;

pub(crate) struct Referee {
    pub world: World,
    pub captures: u32,
    arena: Arc<Arena>,
    dice: Dice,
    /// This tick's hits, as shooter and victim. They land together, so that neither side shoots first.
    hits: Vec<(Slot, Slot)>,
}

impl Referee {
    pub fn new(arena: Arc<Arena>, seed: u64) -> Self {
        let mut world = World {
            characters: arena.slots().map(|slot| spawn(&arena, slot, Tick::default())).collect(),
            points: vec![Point::default(); arena.level.locations().points.len()],
            fixtures: Fixtures::new(&arena.level, arena.broken),
            ..World::default()
        };
        world.crowd.gather(&world.characters);
        let hits = Vec::with_capacity(world.characters.len());
        Self { world, captures: 0, arena, dice: Dice::new(seed, Stream::Rules), hits }
    }

    /// Takes each player's input, and tells `draft` of the events.
    pub fn tick(&mut self, inputs: &[Input], draft: &mut Draft) {
        self.world.now.0 += 1;
        self.world.fixtures.operate(&self.arena.level, &self.world.characters);
        self.move_bodies(inputs);
        self.shoot(inputs, draft);
        self.land_hits(draft);
        for slot in self.arena.slots() {
            self.tend(slot, draft);
        }
        self.contest_points(draft);
        self.world.crowd.gather(&self.world.characters);
    }

    fn move_bodies(&mut self, inputs: &[Input]) {
        let (world, level) = (&mut self.world, &self.arena.level);
        let reach = 2.0 * (level.body().radius + RULES.run_speed * TICK) + 0.1;
        for (index, input) in inputs.iter().enumerate() {
            let mut me = world.characters[index];
            if me.is_alive() {
                let others = world.around(&me, reach);
                motion::turn(&mut me, input);
                motion::walk(&mut me, input, others, level, &world.fixtures, world.now);
            } else {
                motion::settle_on_lift(&mut me, level, &world.fixtures);
            }
            world.characters[index] = me;
        }
    }

    fn shoot(&mut self, inputs: &[Input], draft: &mut Draft) {
        let World { now, characters, fixtures, .. } = &mut self.world;
        for (index, _) in inputs.iter().enumerate().filter(|(_, input)| input.fire) {
            let me = &characters[index];
            if !me.is_alive() || me.ammo == 0 || *now < me.fired_at.after(RULES.shot_interval) {
                continue;
            }
            let enemies = &characters[self.arena.roster(me.team.rival())];
            let shot = weapon::fire(me, enemies, &self.arena.level, fixtures, &mut self.dice);
            let mut event = draft.event("shot");
            event.bot(me.slot.id()).pos(shot.from).to(shot.to);
            if let Some(victim) = shot.victim {
                event.other(victim.id());
                self.hits.push((me.slot, victim));
            }
            characters[index].ammo -= 1;
            characters[index].fired_at = *now;
        }
    }

    fn land_hits(&mut self, draft: &mut Draft) {
        for (shooter, victim) in self.hits.drain(..) {
            let body = &mut self.world.characters[victim.0];
            if !body.is_alive() {
                continue;
            }
            (body.hurt_at, body.hurt_by) = (self.world.now, Some(shooter));
            body.health -= RULES.damage;
            draft.event("hit").bot(shooter.id()).other(victim.id()).pos(body.position()).value(RULES.damage);
            if !body.is_alive() {
                kill(body, self.world.now);
                let mut event = draft.event("death");
                event.bot(victim.id()).other(shooter.id()).pos(body.position());
                event.text(phrase!("shot by {bot}", shooter.id()));
            }
        }
    }

    /// Healing, resupply, fatal falls, the live rail and respawning.
    fn tend(&mut self, slot: Slot, draft: &mut Draft) {
        let (now, me) = (self.world.now, &mut self.world.characters[slot.0]);
        if !me.is_alive() {
            if now.since(me.hurt_at) >= RULES.respawn_delay {
                *me = spawn(&self.arena, slot, now);
                draft.event("teleport").bot(slot.id()).pos(me.position()).text("respawns");
            }
            return;
        }
        if now.since(me.grounded_at) >= RULES.fatal_fall {
            kill(me, now);
            draft.event("death").bot(slot.id()).pos(me.position()).text("fell");
            return;
        }
        if self.arena.is_deadly(me.position()) {
            kill(me, now);
            me.hurt_by = None;
            draft.event("death").bot(slot.id()).pos(me.position()).text("electrocuted");
            return;
        }
        if now.since(me.hurt_at) >= RULES.healing_delay {
            me.health = (me.health + RULES.healing_rate * TICK).min(RULES.health);
        }
        let mut depots = self.arena.level.locations().resupply.iter();
        if me.ammo < RULES.ammo
            && now.is_every(RULES.resupply_ticks)
            && depots.any(|depot| within(me.position(), depot.at, RULES.resupply_radius))
        {
            me.ammo += 1;
        }
    }

    fn contest_points(&mut self, draft: &mut Draft) {
        let World { now, characters, points, score, .. } = &mut self.world;
        for (point, place) in points.iter_mut().zip(&self.arena.level.locations().points) {
            self.captures += u32::from(point.contest(place, characters, draft));
        }
        if !now.is_every(TICK_HZ) {
            return;
        }
        for (team, score) in Team::BOTH.into_iter().zip(score) {
            let before = *score;
            *score +=
                points.iter().filter(|point| point.owner == Some(team) && !point.contested).count() as u32;
            if *score / SCORE_NEWS > before / SCORE_NEWS {
                draft.event("score").text(phrase!("{} reaches {}", team.name(), *score)).value(*score);
            }
        }
    }
}

/// A fresh body, facing the enemy's end of the level.
fn spawn(arena: &Arena, slot: Slot, now: Tick) -> Character {
    let (team, at) = (arena.team_of(slot), arena.spawns[slot.0]);
    let yaw = yaw_of(offset(at, arena.level.locations().spawns[team.rival().index()]));
    Character::spawn(slot, team, at, yaw, now)
}

fn kill(body: &mut Character, now: Tick) {
    (body.health, body.hurt_at) = (0.0, now);
    (body.velocity, body.contacts) = (Vec3::ZERO, Default::default());
}
