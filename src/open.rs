//! Opening what `REC` on the command line names.

use botscope_store::{Location, Recording};

/// Warns of all that it has lost, so that no command answers from half a recording in silence.
pub fn recording(location: &Location) -> anyhow::Result<Recording> {
    let recording = Recording::open(location, botscope_api::connect)?;
    recording.warnings().into_iter().for_each(warn);
    Ok(recording)
}

pub fn warn(warning: String) {
    eprintln!("warning: {warning}");
}
