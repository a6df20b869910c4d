//! The sources of a clip that a user makes on their own machine: folders, files and sessions.

use std::path::PathBuf;

use botscope_clip::{Disk, Source, SourceError, Sources};

use super::place::Place;

pub struct Anywhere;

impl Sources for Anywhere {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        let place = Place::parse(name);
        let Some(session) = place.session()? else { return Disk.open(name) };
        let mut source = place.open()?.with_incidents(session.incidents()?);
        match place.video() {
            Ok(video) => source.video = video,
            Err(fault) => source.video_fault = Some(fault.to_string()),
        }
        Ok(source)
    }

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        Disk.music(name)
    }
}
