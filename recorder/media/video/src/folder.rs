//! What a recording's `video` folder holds.
//!
//! | File | Holds |
//! |---|---|
//! | `000000003600.mp4` | A captured segment, named by its first frame. It only ever grows |
//! | `attached.video` | Another recorder's file, unchanged |
//! | `attached.json` | Where that lies on the recording's clock. It is replaced whole |

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::demux::Demuxer;
use crate::playlist::Playlist;
use crate::{Alignment, Error, Media, Result};

pub const VIDEO_FOLDER: &str = "video";
pub const ATTACHED_VIDEO: &str = "attached.video";
pub(crate) const ATTACHED_ALIGNMENT: &str = "attached.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VideoFile {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
}

/// Whether a recording's video folder can hold a file of this name. No such name is a path.
pub fn is_video_file_name(name: &str) -> bool {
    first_frame(name).is_some() || [ATTACHED_VIDEO, ATTACHED_ALIGNMENT].contains(&name)
}

/// The files that make up a recording's video as it is now, in order of name.
pub fn video_files(recording: &Path) -> Result<Vec<VideoFile>> {
    let folder = recording.join(VIDEO_FOLDER);
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::file(&folder))?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry.map_err(Error::file(&folder))?;
        let (name, path) = (entry.file_name(), entry.path());
        if let Some(name) = name.to_str().filter(|name| is_video_file_name(name)) {
            let bytes = path.metadata().map_err(Error::file(&path))?.len();
            let name = name.to_owned();
            files.push(VideoFile { name, path, bytes });
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

pub(crate) fn segment_name(first_frame: u64) -> String {
    format!("{first_frame:012}.mp4")
}

fn first_frame(name: &str) -> Option<u64> {
    let frame = name.strip_suffix(".mp4")?.parse().ok()?;
    (segment_name(frame) == name).then_some(frame)
}

/// The captured segments, if any holds a picture yet.
pub(crate) fn captured(recording: &Path) -> Result<Option<Playlist>> {
    let mut segments: Vec<_> = video_files(recording)?
        .into_iter()
        .filter_map(|file| Some((first_frame(&file.name)?, Media::File(file.path))))
        .collect();
    segments.sort_by_key(|(frame, _)| *frame);
    let Some((_, media)) = segments.first() else {
        return Ok(None);
    };
    let first = match Demuxer::open_segment(media.clone()) {
        Err(Error::Unreadable { .. }) if segments.len() == 1 && is_only_begun(media) => {
            return Ok(None);
        }
        first => first?,
    };
    let tick_hz = first.tag.and_then(|tag| tag.tick_hz).filter(|hz| *hz > 0.0);
    let tick_hz = tick_hz.ok_or_else(|| media.unreadable("Botscope did not capture this file"))?;
    let files = segments.into_iter().map(|(frame, media)| (media, Alignment::at(frame as f64 / tick_hz)));
    Ok(Some(Playlist::new(first, files.collect())))
}

/// A segment that is empty, or has a header and no whole picture, is not damaged but young.
fn is_only_begun(media: &Media) -> bool {
    let empty = |path: &Path| path.metadata().is_ok_and(|file| file.len() == 0);
    matches!(media, Media::File(path) if empty(path)) || media.open().is_ok()
}
