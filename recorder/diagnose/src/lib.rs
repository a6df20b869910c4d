//! Frames in, incidents out. Internal to Botscope.
//!
//! It reads the trace alone, and knows no game and no behaviour's name.
//!
//! ```text
//! frames ─▶ watch ─▶ episode ─▶ measure ─▶ features ─▶ judge ─▶ cause ─▶ word ─▶ incident
//! ```
//!
//! | Stage | Knows | Does not know |
//! |---|---|---|
//! | `watch` | Whether a bot is getting anywhere | Causes |
//! | `measure` | Plain numbers about an episode | How much it takes to name a cause |
//! | `judge` | One table of causes, in order of precedence | Frames, text |
//! | `word` | Summary, evidence and advice | Thresholds |
//!
//! `norms` then drops the waits that are usual for this trace, and `roots` links what is left. Every
//! threshold is in [`Settings`] or in `tuning`. To add a cause, name it in `cause.rs`, give it a rule in
//! `judge/table.rs`, and write the function in `word` that the rule names.
//!
//! A [`Diagnoser`] does this as frames arrive, and [`diagnose`] runs one over a recording.
//! [`explain`] describes any moment, [`hotspots`] groups many recordings, [`compare()`] holds two builds
//! against each other, and [`diff()`] two runs.

mod accepted;
mod cause;
mod compare;
mod coverage;
mod diagnoser;
mod diff;
mod error;
mod events;
mod fields;
mod finding;
mod fingerprint;
mod hotspot;
mod incident;
mod judge;
mod ledger;
mod level;
mod logic;
mod lookup;
mod measure;
mod moment;
mod names;
mod norms;
mod overview;
mod reasons;
mod roots;
mod route;
mod search;
mod settings;
mod spatial;
mod spelling;
mod survey;
mod terms;
mod toml_file;
mod tuning;
mod watch;
mod word;

pub use accepted::Accepted;
pub use cause::CAUSES;
pub use compare::{Comparison, Trend, compare, method};
pub use coverage::{Coverage, Excused, NearMiss, Unchecked};
pub use diagnoser::{Diagnoser, Report, diagnose};
pub use diff::{Diff, Difference, Parting, Side, diff, lag, mismatches, twin};
pub use error::Error;
pub use events::{EventHotspot, EventTally, Example, Gathering, Located, Locator, Spot};
pub use fields::Fields;
pub use hotspot::{HOTSPOT_RADIUS, Hotspot, Run, hotspots};
pub use incident::{Evidence, Incident};
pub use logic::{Change, Logic, Runs};
pub use lookup::{NoSuchIncident, find_incident};
pub use moment::{Moment, explain};
pub use overview::{Assurance, Overview, Problem};
pub use reasons::{Loser, Reason};
pub use route::remaining as distance_to_go;
pub use search::{Miss, Place, Search};
pub use settings::{Settings, SettingsFile};
pub use spelling::{clock, count, duration};
pub use survey::Survey;
pub use terms::regions_at;

/// Rises whenever the same frames and settings would give other incidents. A server then diagnoses its
/// sessions again.
pub const VERSION: u32 = 4;
