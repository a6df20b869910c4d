//! Opening a file, here or on a server, and saying why when that fails.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Once;

use ffmpeg_next::format::context::{Input, StreamIo};
use ffmpeg_next::{Error as Av, Packet, format, log};

use crate::boxes::{outer_boxes, whole_fragments};
use crate::remote::Remote;
use crate::{Error, Result};

/// Containers that hold their own data. Playlists are left out, because they name other files and
/// URLs, and a server opens what its users upload.
const CONTAINERS: &str = "mov,matroska,avi,flv,mpegts,mpeg,asf,ogg,gif,mp3,wav,flac,aac,aiff";

/// Where a video or a piece of music is.
#[derive(Clone, PartialEq)]
pub(crate) enum Media {
    File(PathBuf),
    Remote(Remote),
}

impl Media {
    pub fn open(&self) -> Result<Input> {
        self.open_with(&[])
    }

    /// For a file whose header tells all. FFmpeg would decode several pictures to make sure, which
    /// costs as much as a seek.
    pub fn open_unprobed(&self) -> Result<Input> {
        self.open_with(&[("fpsprobesize", "0"), ("codec_whitelist", "none")])
    }

    fn open_with(&self, settings: &[(&str, &str)]) -> Result<Input> {
        start_ffmpeg();
        let opened = match self {
            Self::File(path) => {
                let file = File::open(path).map_err(Error::file(path))?;
                open_stream(file, path, settings)
                    .or_else(|error| open_stream(whole_fragments(path).ok_or(error)?, path, settings))
            }
            Self::Remote(remote) => open_stream(remote.reader(), Path::new("video.mp4"), settings),
        };
        opened.map_err(|error| match self {
            Self::File(path) => self.unreadable(explain_file(path)),
            Self::Remote(_) => self.unreadable(self.cause_of(error)),
        })
    }

    /// The next whole packet of `stream`. A torn tail reads as the end.
    pub fn read(&self, input: &mut Input, stream: usize) -> Result<Option<Packet>> {
        self.read_any(input, &[stream])
    }

    pub fn read_any(&self, input: &mut Input, streams: &[usize]) -> Result<Option<Packet>> {
        loop {
            let mut packet = Packet::empty();
            match packet.read(input) {
                Ok(()) if !streams.contains(&packet.stream()) || packet.size() == 0 => {}
                Ok(()) if packet.is_corrupt() => {}
                Ok(()) => return Ok(Some(packet)),
                Err(Av::Eof) => return Ok(None),
                Err(Av::InvalidData) if matches!(self, Self::File(_)) => return Ok(None),
                Err(error) => {
                    return Err(self.unreadable(format!("reading stopped: {}", self.cause_of(error))));
                }
            }
        }
    }

    pub fn unreadable(&self, cause: impl Into<String>) -> Error {
        Error::Unreadable { name: self.to_string(), cause: cause.into() }
    }

    /// FFmpeg knows only that a read failed.
    fn cause_of(&self, error: Av) -> String {
        match self {
            Self::Remote(remote) => remote.take_failure().unwrap_or_else(|| error.to_string()),
            Self::File(_) => error.to_string(),
        }
    }
}

impl fmt::Display for Media {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Remote(remote) => remote.name().fmt(f),
        }
    }
}

impl fmt::Debug for Media {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Media({self})")
    }
}

/// FFmpeg says "invalid data" for everything, so look at the file itself.
fn explain_file(path: &Path) -> &'static str {
    if path.is_dir() {
        return "this is a folder, not a video";
    }
    if path.metadata().is_ok_and(|file| file.len() == 0) {
        return "the file is empty";
    }
    let boxes = Vec::from_iter(outer_boxes(path).iter().map(|outer| outer.kind));
    match (boxes.first(), boxes.contains(b"moov")) {
        (Some(b"ftyp"), false) => {
            "this MP4 has no index, as happens when its recorder is stopped before it can finish \
             the file. Record to MKV or fragmented MP4, which survive that"
        }
        (Some(b"ftyp"), true) => "this MP4's index is damaged or cut short",
        _ => "this is not a video or sound file that Botscope reads, or its start is damaged",
    }
}

fn open_stream(
    stream: impl Read + Seek + Send + 'static,
    path: &Path,
    settings: &[(&str, &str)],
) -> Result<Input, Av> {
    let name = path.file_name().and_then(|name| name.to_str());
    let always = [("format_whitelist", CONTAINERS), ("protocol_whitelist", "none"), ("fflags", "+genpts")];
    format::input_from_stream(
        StreamIo::from_read_seek(stream)?,
        name,
        Some(always.iter().chain(settings).collect()),
    )
}

/// FFmpeg's own messages are silenced: failures come back as errors, in our words.
pub(crate) fn start_ffmpeg() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        // This only loads the texts of errors, and has no way to fail.
        let _ = ffmpeg_next::init();
        log::set_level(log::Level::Quiet);
    });
}
