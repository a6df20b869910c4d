//! The AI's share of a tick: every bot senses, thinks and steers from a copy of the world.

use std::sync::Arc;

use botscope_trace::Draft;
use botscope_world::Cover;

use crate::Setup;
use crate::arena::Arena;
use crate::bot::{Bearing, Bot, Report, Surroundings};
use crate::fault::Defect;
use crate::rules::{Input, World};
use crate::worker::Job;

pub(crate) struct Minds {
    /// The state to think about.
    pub world: World,
    /// By slot; `None` for a person.
    pub bots: Vec<Option<Bot>>,
    /// By slot: what each bot does next.
    pub inputs: Vec<Input>,
    /// The decisions of the last run.
    pub log: Draft,
    pub defect: Option<Defect>,
    arena: Arc<Arena>,
    radio: Vec<Report>,
    bearings: Vec<Bearing>,
    covers: Vec<Cover>,
}

impl Minds {
    pub fn new(arena: Arc<Arena>, setup: &Setup, defect: Option<Defect>) -> Self {
        let bots = arena.slots().map(|slot| {
            let ai = setup.ai_of(slot, &arena)?;
            Some(Bot::new(ai, slot, setup.seed))
        });
        Self {
            world: World::default(),
            bots: bots.collect(),
            inputs: arena.slots().map(|_| Input::default()).collect(),
            log: Draft::new(),
            defect,
            radio: arena.slots().map(|slot| Report { slot, ..Report::default() }).collect(),
            bearings: arena.slots().map(|_| Bearing::default()).collect(),
            covers: Vec::with_capacity(arena.level.cover().len()),
            arena,
        }
    }
}

impl Job for Minds {
    fn run(&mut self) {
        let Self { world, bots, inputs, log, defect, arena, radio, bearings, covers } = self;
        log.begin(0);
        for (index, (me, bot)) in world.characters.iter().zip(bots).enumerate() {
            let Some(bot) = bot else {
                bearings[index] = Bearing::of_person(me, inputs[index].velocity, world.now);
                continue;
            };
            let around = Surroundings { arena, world, bearings };
            let (id, here) = (me.slot.id(), me.position());
            if bot.is_due(me, world.now) {
                if !defect.as_mut().is_some_and(|defect| defect.stops_brain(me, bot, &around)) {
                    bot.think(me, &around, &radio[arena.roster(me.team)], covers, log.bot(id, here));
                    if let Some(defect) = defect {
                        defect.bend_orders(me, bot, &around, &mut log.bot(id, here));
                    }
                }
                bot.plan(me, &around, &mut log.bot(id, here));
                radio[index] = bot.report(me);
            }
            if !me.is_alive() {
                continue;
            }
            if let Some(other) = bot.steer(me, &around) {
                bot.explain_giving_way(other, &mut log.bot(id, here));
            }
            if let Some(defect) = defect {
                defect.bend_steering(me, bot, &around);
            }
            inputs[index] = bot.input(me, &around);
            if let Some(defect) = defect {
                defect.bend_input(me.slot, &mut inputs[index]);
            }
            bearings[index] = bot.pilot.bearing();
        }
    }
}
