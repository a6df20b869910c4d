use serde::{Deserialize, Serialize};

use crate::{Error, toml_file};

/// The thresholds of diagnosis. Lengths are in the bot's own radii, so they scale with its size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Seconds without progress after which a bot with somewhere to go is stuck.
    pub stuck_seconds: f32,
    /// The same for a bot that is known to have no goal.
    pub idle_seconds: f32,
    /// The same when the trace does not say what the bot wants.
    pub unclear_seconds: f32,
    /// The same for a bot that waits at a ladder, lift or door.
    pub link_seconds: f32,
    /// Trouble that comes back in the same place within this many seconds is the same incident.
    pub relapse_seconds: f32,
    /// The least gain that counts as progress, in radii.
    pub progress_radii: f32,
    /// The same, in seconds of travel at the speed that the bot wants. The larger of the two counts.
    pub progress_seconds: f32,
    /// How far ahead of its body another bot blocks it, in radii, unless it covers more in `progress_seconds`.
    pub blocker_radii: f32,
    /// How wide an area repeating motion may cover when no goal is known, in radii.
    pub confined_radii: f32,
    /// How many plans a second for one goal are too many.
    pub plans_per_second: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            stuck_seconds: 5.0,
            idle_seconds: 5.5,
            unclear_seconds: 8.0,
            link_seconds: 20.0,
            relapse_seconds: 6.0,
            progress_radii: 1.25,
            progress_seconds: 0.35,
            blocker_radii: 3.0,
            confined_radii: 20.0,
            plans_per_second: 2.0,
        }
    }
}

impl Settings {
    /// Reads a TOML file that sets any of the fields.
    pub fn load(path: &std::path::Path) -> Result<Self, Error> {
        let settings: Self = toml_file::read(path)?;
        let values = toml::Table::try_from(&settings).expect("settings are a table of numbers");
        for (name, value) in &values {
            if !value.as_float().is_some_and(|number| (0.001..=600.0).contains(&number)) {
                return Err(Error::in_file(path, format!("{name} is {value}; it must be from 0.001 to 600")));
            }
        }
        Ok(settings)
    }

    /// Settings that also report the stalls that were too short to be incidents.
    pub fn impatient(&self) -> Self {
        Self {
            stuck_seconds: self.stuck_seconds * 0.4,
            idle_seconds: self.idle_seconds * 0.4,
            unclear_seconds: self.unclear_seconds * 0.4,
            link_seconds: self.link_seconds * 0.4,
            ..self.clone()
        }
    }
}
