//! What the command line says of a game.

use std::{ffi::OsString, time::Duration};

use botscope_diagnose::SettingsFile;
use botscope_trace::Header;
use botscope_video::ScreenSettings;

use crate::{labels::Labels, words};

#[derive(Clone)]
pub struct Game {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub timeout: Option<Duration>,
    pub seed: Option<u64>,
    pub labels: Labels,
    pub settings: Option<SettingsFile>,
    /// How its window is filmed, if it is.
    pub screen: Option<ScreenSettings>,
}

impl Game {
    pub(super) fn name(&self) -> String {
        self.command[0].to_string_lossy().into_owned()
    }

    /// Adds what the command line knows, and the game may not.
    pub(super) fn describe(&self, header: &mut Header) {
        let command = Vec::from_iter(self.command.iter().map(|word| words::quoted(&word.to_string_lossy())));
        header.command.get_or_insert_with(|| format!("botscope run -- {}", command.join(" ")).into());
        header.seed = header.seed.or(self.seed);
        self.labels.apply(header);
    }
}
