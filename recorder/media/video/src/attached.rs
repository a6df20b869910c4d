//! Finding a recording's attached video, and where it lies on the clock.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::folder::{ATTACHED_ALIGNMENT, ATTACHED_VIDEO, VIDEO_FOLDER};
use crate::{Alignment, Error, Media, Result, tag};

#[derive(Serialize, Deserialize)]
pub(crate) struct AlignmentFile {
    pub botscope: u32,
    pub alignment: Alignment,
}

pub(crate) fn find(recording: &Path) -> Result<Option<(Media, Alignment)>> {
    let folder = recording.join(VIDEO_FOLDER);
    let (video, path) = (folder.join(ATTACHED_VIDEO), folder.join(ATTACHED_ALIGNMENT));
    let json = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        json => json.map_err(Error::file(&path))?,
    };
    let json = json.trim_start_matches('\u{feff}');
    let file: AlignmentFile = tag::parse(json, &Media::File(path))?;
    Ok(Some((Media::File(video), file.alignment.checked()?)))
}
