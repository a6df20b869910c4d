//! The settings that a recording is diagnosed with, which are kept with it so that every tool agrees.

use std::path::{Path, PathBuf};

use botscope_diagnose::SettingsFile;

use crate::{Error, Result};

/// Their name inside a recording's folder.
pub const FILE: &str = "diagnosis.toml";

/// A trace that is a file has no folder, so its settings lie beside it: `run.jsonl.diagnosis.toml`.
pub(crate) fn beside(trace: &Path) -> PathBuf {
    trace.with_added_extension(FILE)
}

/// `None` if none are kept there. A file that cannot be used is an error.
pub fn read(file: &Path) -> Result<Option<SettingsFile>> {
    if file.symlink_metadata().is_err() {
        return Ok(None);
    }
    let unusable =
        |cause| Error::Invalid(format!("{cause}\nMend that file, or delete it to use the defaults"));
    SettingsFile::load(file).map(Some).map_err(unusable)
}

/// Keeps them in `file`, and says whether it held anything else before.
pub fn write(file: &Path, settings: &SettingsFile) -> Result<bool> {
    if read(file).is_ok_and(|kept| kept.as_ref() == Some(settings)) {
        return Ok(false);
    }
    botscope_whole::write(file, settings.to_toml()).map_err(Error::writing(file))?;
    Ok(true)
}

/// Gives a new recording its settings, if there are any.
pub fn keep_in(recording: &Path, settings: Option<&SettingsFile>) -> Result<()> {
    settings.map_or(Ok(()), |settings| write(&recording.join(FILE), settings).map(drop))
}
