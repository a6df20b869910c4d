//! Opening what `REC` on the command line names.

use botscope_store::{Location, Recording, recordings_in, trace_lines_in};

use crate::print::plain_lines;

/// Warns of all that it has lost, so that no command answers from half a recording in silence.
pub fn recording(location: &Location) -> anyhow::Result<Recording> {
    let recording = Recording::open(location, botscope_api::connect)?;
    recording.warnings().into_iter().for_each(warn);
    Ok(recording)
}

/// With each folder of recordings, or else of trace lines, replaced by those in it.
pub fn each_in(locations: &[Location]) -> Vec<Location> {
    let mut all = Vec::new();
    for location in locations {
        let mut found = location.path().map(|path| recordings_in(path, 1)).unwrap_or_default();
        if found.is_empty() {
            found.extend(location.path().into_iter().flat_map(trace_lines_in));
        }
        all.extend(found.is_empty().then(|| location.clone()));
        all.extend(found.into_iter().map(Location::Path));
    }
    all
}

pub fn warn(warning: String) {
    say!("warning: {}", plain_lines(&warning));
}
