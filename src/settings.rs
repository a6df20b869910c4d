use std::path::PathBuf;

use botscope_diagnose::SettingsFile;

/// The flag of the commands that make or diagnose a recording.
#[derive(Clone, Default, clap::Args)]
pub struct SettingsArg {
    /// A TOML file of thresholds. They are kept with the recording, so that every tool diagnoses it alike
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl SettingsArg {
    pub fn load(&self) -> anyhow::Result<Option<SettingsFile>> {
        Ok(self.settings.as_deref().map(SettingsFile::load).transpose()?)
    }
}
