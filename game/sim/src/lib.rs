//! The game: domination between two teams of bots, which tell a trace what they see, choose and do.
//!
//! This crate is internal to Botscope and makes no promise of a stable API.
//!
//! ```
//! use botscope_sim::{Match, Setup};
//! use botscope_trace::Draft;
//! use botscope_world::Level;
//!
//! let setup = Setup { seed: 7, seconds: Some(2.0), ..Setup::default() };
//! let mut game = Match::new(Level::open("quarry")?, setup)?;
//! assert_eq!(game.header().bots.len(), 12);
//!
//! let mut draft = Draft::new();
//! while game.outcome().is_none() {
//!     game.step(&mut draft);
//! }
//! assert_eq!(draft.to_update().frame.0, 119);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod baseline;
mod bot;
mod brains;
mod clock;
mod dice;
mod error;
mod fault;
mod fsm;
mod game;
mod journey;
mod metronome;
mod minds;
mod names;
mod planner;
mod report;
mod rules;
#[cfg(test)]
mod scenarios;
mod setup;
mod space;
mod tree;
mod worker;

pub use clock::TICK_HZ;
pub use error::SetupError;
pub use fault::{Episode, Fault};
pub use game::{Match, Outcome, Tally};
pub use metronome::Metronome;
pub use names::UnknownName;
pub use report::{at_rest, describe_level};
pub use rules::{Input, RULES, Rules, Team};
pub use setup::{Ai, Setup};
