use crate::Fault;

/// The most bots on a side.
pub(crate) const LARGEST_TEAM: usize = 250;

/// Why a match cannot start.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("a team has from 1 to {LARGEST_TEAM} bots, not {0}")]
    TeamSize(usize),
    #[error("a match must last more than 0 seconds, not {0}")]
    Seconds(f64),
    #[error("level {level:?} cannot be played: {cause}")]
    Level { level: String, cause: String },
    #[error("level {level:?} has no place for the fault {fault}: its routes are too short or too plain")]
    NoPlace { level: String, fault: Fault },
    #[error("level {level:?} has no lift for the fault {fault} to break; the quarry has")]
    NoLift { level: String, fault: Fault },
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}
