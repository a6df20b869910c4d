//! Diagnoses as text for a terminal.

mod behaviour;
mod hotspots;
mod incidents;
mod layout;

pub use behaviour::{logic, moment};
pub use hotspots::{comparison, survey};
pub use incidents::{Numbered, assurances, incident, overview, problems};
pub use layout::plain;
