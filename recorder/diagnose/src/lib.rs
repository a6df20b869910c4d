//! Frames in, incidents out. Internal to Botscope.
//!
//! It reads the trace alone, and knows no game and no behaviour's name. Work goes in three steps:
//!
//! 1. `watch` follows each bot and cuts out the episodes in which it got nowhere without an excuse.
//! 2. `causes` tries one test for each cause on an episode, and the first that holds gives the verdict.
//! 3. `write_up` adds what the bot was trying to do and how it ended, which makes an [`Incident`].
//!
//! A [`Diagnoser`] does this as frames arrive, and [`diagnose`] runs one over a recording.
//! [`explain`] describes any moment, [`hotspots`] groups many recordings, and [`compare`] two builds.

mod accepted;
mod blockers;
mod causes;
mod compare;
mod diagnoser;
mod episode;
mod error;
mod fields;
mod hotspot;
mod incident;
mod logic;
mod lookup;
mod moment;
mod reasons;
mod route;
mod search;
mod settings;
mod survey;
mod toml_file;
mod watch;
mod words;
mod write_up;

pub use accepted::Accepted;
pub use causes::CAUSES;
pub use compare::{Comparison, Trend, compare};
pub use diagnoser::{Diagnoser, Report, diagnose};
pub use error::Error;
pub use fields::Fields;
pub use hotspot::{HOTSPOT_RADIUS, Hotspot, Run, hotspots};
pub use incident::{Evidence, Incident};
pub use logic::{Change, Logic, Runs};
pub use lookup::{NoSuchIncident, find_incident};
pub use moment::{Moment, explain};
pub use reasons::{Loser, Reason};
pub use search::{Miss, Place, Search};
pub use settings::{Settings, SettingsFile};
pub use survey::Survey;
pub use words::{clock, coordinates};

/// Rises whenever the same frames and settings would give other incidents. A server then diagnoses its
/// sessions again.
pub const VERSION: u32 = 2;
