//! A match, from the first tick to the result.

use std::sync::Arc;

use botscope_trace::{Draft, Header};
use botscope_world::Level;

use crate::arena::Arena;
use crate::clock::{TICK_HZ, Tick};
use crate::fault::{self, Defect, Witness};
use crate::minds::Minds;
use crate::planner::Planner;
use crate::report::{self, Reporter};
use crate::rules::{Input, RULES, Referee, Slot, Team};
use crate::worker::Worker;
use crate::{Episode, Setup, SetupError};

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Team>,
    /// Red, then blue.
    pub score: [u32; 2],
}

/// Totals that show whether the bots are playing the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub captures: u32,
    /// Ticks of life, summed over the bots.
    pub alive_ticks: u64,
    /// Those of them spent in a `hold`.
    pub hold_ticks: u64,
}

/// A game of domination.
pub struct Match {
    setup: Setup,
    arena: Arc<Arena>,
    pub(crate) referee: Referee,
    pub(crate) minds: Worker<Minds>,
    planner: Worker<Planner>,
    reporter: Reporter,
    witness: Witness,
    tally: Tally,
    /// What the person asks for.
    control: Input,
    next_frame: u64,
    is_paused: bool,
}

impl Match {
    /// With a fault, this first plays the opening at a few places, to find one where the bots meet it.
    pub fn new(level: impl Into<Arc<Level>>, setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let arena = Arena::new(level.into(), setup.team_size)?;
        let mut game = match setup.fault {
            Some(fault) => {
                let (arena, defect) = fault::plant(fault, &arena, &setup)?;
                Self::stage(arena, setup, Some(defect))
            }
            None => Self::stage(arena, setup, None),
        };
        if setup.threads {
            game.minds.spawn("ai")?;
            game.planner.spawn("paths")?;
        }
        Ok(game)
    }

    pub(crate) fn stage(arena: Arena, setup: Setup, defect: Option<Defect>) -> Self {
        let arena = Arc::new(arena);
        let referee = Referee::new(arena.clone(), setup.seed);
        Self {
            setup,
            minds: Worker::new(Minds::new(arena.clone(), &setup, defect)),
            planner: Worker::new(Planner::new(arena.clone())),
            reporter: Reporter::new(&referee.world),
            witness: Witness::new(&referee.world),
            tally: Tally::default(),
            control: Input::default(),
            next_frame: 0,
            is_paused: false,
            referee,
            arena,
        }
    }

    /// The level, the roster and the AIs, for a recording of this match.
    pub fn header(&self) -> Header {
        report::header(&self.arena, &self.setup)
    }

    /// Begins `draft` as the next frame, counted from 0, and plays one tick into it.
    ///
    /// The bots then think about the new state. With threads they do so after this returns.
    pub fn step(&mut self, draft: &mut Draft) {
        let frame = self.begin(draft);
        if std::mem::take(&mut self.is_paused) {
            draft.phase("play");
        }
        let (minds, planner) = (self.minds.wait(), self.planner.wait());
        if self.setup.human {
            minds.inputs[Slot::PERSON.0] = self.control;
        }
        if self.referee.world.now == Tick::default() {
            // Nobody has thought yet, and a blank input would turn everyone to face +x.
            for (input, me) in minds.inputs.iter_mut().zip(&self.referee.world.characters) {
                input.yaw = me.yaw;
            }
        }
        draft.append(&minds.log);
        self.referee.tick(&minds.inputs, draft);

        let world = &self.referee.world;
        for (me, bot) in world.characters.iter().zip(&mut minds.bots) {
            let Some(bot) = bot else { continue };
            if minds.defect.as_ref().is_none_or(|defect| !defect.loses_requests_of(me.slot)) {
                planner.serve(me.slot, &mut bot.navigator);
            }
            self.witness.observe(me, bot, minds.defect.as_ref(), frame);
            self.tally.alive_ticks += u64::from(me.is_alive());
            self.tally.hold_ticks += u64::from(me.is_alive() && bot.orders.hold.is_some());
        }
        self.reporter.write(world, &minds.bots, &self.arena, frame, draft);
        minds.world.copy_from(world);
        self.planner.start();
        self.minds.start();
        if let Some(outcome) = self.outcome() {
            draft.result(outcome.winner.map_or("draw", Team::name));
        }
    }

    /// Begins `draft` as the next frame, in which no time passes. `phase` is `paused`, `menu` or `loading`.
    pub fn pause(&mut self, phase: &str, draft: &mut Draft) {
        self.begin(draft);
        draft.phase(phase);
        for me in &self.referee.world.characters {
            draft.bot(me.slot.id(), me.position()).yaw(me.yaw).pitch(me.pitch);
        }
        self.is_paused = true;
    }

    fn begin(&mut self, draft: &mut Draft) -> u64 {
        draft.begin(self.next_frame);
        self.next_frame += 1;
        self.next_frame - 1
    }

    /// Sets what the person does in each tick from now on, if the setup has one. Input that is not finite is ignored.
    pub fn control(&mut self, input: Input) {
        if input.velocity.is_finite() && input.yaw.is_finite() && input.pitch.is_finite() {
            self.control = input;
        }
    }

    /// The most ticks that the match can last.
    pub fn ticks(&self) -> u64 {
        let seconds = self.setup.seconds.unwrap_or(RULES.time_limit.into());
        ((seconds * f64::from(TICK_HZ)).round() as u64).max(1)
    }

    /// `None` until the match is over.
    pub fn outcome(&self) -> Option<Outcome> {
        let (now, score @ [red, blue]) = (self.referee.world.now, self.referee.world.score);
        let has_scored_out = self.setup.seconds.is_none() && red.max(blue) >= RULES.score_limit;
        let winner = (red != blue).then_some(if red > blue { Team::Red } else { Team::Blue });
        (has_scored_out || now.0 as u64 >= self.ticks()).then_some(Outcome { winner, score })
    }

    /// Plays to the end without keeping the frames.
    pub fn play_out(&mut self) -> Outcome {
        let mut draft = Draft::new();
        loop {
            match self.outcome() {
                Some(outcome) => return outcome,
                None => self.step(&mut draft),
            }
        }
    }

    pub fn tally(&self) -> Tally {
        Tally { captures: self.referee.captures, ..self.tally }
    }

    /// Every span so far in which the game knows that a bot got nowhere, in order of their starts.
    pub fn episodes(&self) -> Vec<Episode> {
        self.witness.episodes()
    }
}
