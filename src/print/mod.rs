//! Diagnoses as text for a terminal.

mod behaviour;
mod diff;
mod hotspots;
mod incidents;
mod layout;

pub use behaviour::{logic, moment};
pub use diff::diff;
pub use hotspots::{comparison, describe, survey};
pub use incidents::{Numbered, assurances, incident, overview, problems};
pub use layout::{line, plain, plain_lines};
