//! What to play.

use std::fmt;
use std::str::FromStr;

use crate::arena::Arena;
use crate::error::LARGEST_TEAM;
use crate::names::find_by_name;
use crate::rules::Slot;
use crate::{Fault, SetupError, UnknownName};

/// Everything but the level that decides a match. One setup always plays the same match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub seed: u64,
    pub red: Ai,
    pub blue: Ai,
    pub team_size: usize,
    /// Play for exactly this long. Without it, the match ends at the score or the time limit.
    pub seconds: Option<f64>,
    pub fault: Option<Fault>,
    /// Think and find paths on threads of their own, between steps. It pays only in real time.
    pub threads: bool,
    /// `red-1` obeys [`Match::control`](crate::Match::control) instead of an AI.
    pub human: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            seed: 1,
            red: Ai::Tree,
            blue: Ai::Fsm,
            team_size: 6,
            seconds: None,
            fault: None,
            threads: false,
            human: false,
        }
    }
}

impl Setup {
    /// `None` for a person.
    pub(crate) fn ai_of(&self, slot: Slot, arena: &Arena) -> Option<Ai> {
        let is_person = self.human && slot == Slot::PERSON;
        (!is_person).then(|| [self.red, self.blue][arena.team_of(slot).index()])
    }

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        match self.seconds {
            _ if !(1..=LARGEST_TEAM).contains(&self.team_size) => Err(SetupError::TeamSize(self.team_size)),
            Some(seconds) if !(seconds.is_finite() && seconds > 0.0) => Err(SetupError::Seconds(seconds)),
            _ => Ok(()),
        }
    }
}

/// What drives a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ai {
    /// A behaviour tree.
    Tree,
    /// A state machine.
    Fsm,
    /// The one to beat.
    Baseline,
}

impl Ai {
    pub const ALL: [Self; 3] = [Self::Tree, Self::Fsm, Self::Baseline];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Fsm => "fsm",
            Self::Baseline => "baseline",
        }
    }
}

impl fmt::Display for Ai {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ai {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_by_name("AI", name, &Self::ALL, Self::name)
    }
}
