//! Summary, evidence and advice, from the features that decided. It knows no thresholds.
//!
//! Each rule of the judge's table names one [`Wording`] here. It may claim only what the features show.

pub(crate) mod body;
mod case;
pub(crate) mod claims;
pub(crate) mod crowd;
pub(crate) mod frame;
pub(crate) mod link;
pub(crate) mod loops;
pub(crate) mod mind;
pub(crate) mod movement;
pub(crate) mod norms;
pub(crate) mod obstacle;
pub(crate) mod paths;
pub(crate) mod props;
pub(crate) mod steering;
pub(crate) mod unknown;

pub(crate) use case::{Account, Case};

/// `None` if the episode lacks what it would quote, and the next rule then has its turn.
pub(crate) type Wording = fn(&Case) -> Option<Account>;
