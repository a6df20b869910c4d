use std::path::Path;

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
    /// The same for a bot with a target, that neither hits, is hit nor manoeuvres.
    pub fight_seconds: f32,
    /// No `hold` that is shorter than this is too long, however brief the others of its kind are.
    pub hold_seconds: f32,
    /// Trouble that comes back in the same place within this many seconds is the same incident.
    pub relapse_seconds: f32,
    /// The least gain that counts as progress, in radii.
    pub progress_radii: f32,
    /// The same, in seconds of travel at the speed that the bot wants. The larger of the two counts.
    pub progress_seconds: f32,
    /// How far ahead of its body another bot blocks it, in radii,
    /// unless it covers more in `progress_seconds`.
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
            fight_seconds: 7.0,
            hold_seconds: 15.0,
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
    pub fn load(path: &Path) -> Result<Self, Error> {
        SettingsFile::load(path).map(|file| file.settings)
    }

    /// Settings that also report the stalls that were too short to be incidents.
    pub fn impatient(&self) -> Self {
        Self {
            stuck_seconds: self.stuck_seconds * 0.4,
            idle_seconds: self.idle_seconds * 0.4,
            unclear_seconds: self.unclear_seconds * 0.4,
            link_seconds: self.link_seconds * 0.4,
            fight_seconds: self.fight_seconds * 0.4,
            ..self.clone()
        }
    }
}

/// What a user has set, and no more. It is what a recording keeps, so that later and better defaults
/// still apply to the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct SettingsFile {
    given: toml::Table,
    #[serde(skip)]
    settings: Settings,
}

impl SettingsFile {
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(&toml_file::read_text(path)?, path)
    }

    /// `name` is what messages call the text.
    pub fn parse(text: &str, name: &Path) -> Result<Self, Error> {
        let settings: Settings = toml_file::parse(text, name)?;
        let given: toml::Table = toml_file::parse(text, name)?;
        for (field, value) in &given {
            let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
            if !number.is_some_and(|number| (0.001..=600.0).contains(&number)) {
                return Err(Error::in_file(
                    name,
                    format!("{field} is {value}; it must be from 0.001 to 600"),
                ));
            }
        }
        Ok(Self { given, settings })
    }

    /// With the defaults for all that it does not set.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn to_toml(&self) -> String {
        format!("version = {}\n{}", toml_file::VERSION, self.given)
    }

    /// Each field that it sets, as `name = value`.
    pub fn lines(&self) -> Vec<String> {
        self.given.iter().map(|(field, value)| format!("{field} = {value}")).collect()
    }
}
