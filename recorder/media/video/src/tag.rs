//! The note that Botscope leaves in the comment of each MP4 that it writes.

use ffmpeg_next::format::context::Input;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Alignment, Error, Media, Result};

/// Of the tag, and of the rest of a recording's video folder.
pub(crate) const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Tag {
    pub botscope: u32,
    /// Pictures a second when none is dropped. It is part of the H.264 parameters, so copying
    /// needs the very same figure, which timestamps with gaps do not give.
    pub rate: f64,
    /// In a captured segment: turns the frame in a file's name into a time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick_hz: Option<f64>,
    /// In a server's remux: where it lies on the recording's clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
}

impl Tag {
    pub fn new(rate: f64) -> Self {
        Self { botscope: VERSION, rate, tick_hz: None, alignment: None }
    }

    pub fn read(input: &Input, media: &Media) -> Result<Option<Self>> {
        match input.metadata().get("comment") {
            Some(text) if text.starts_with(r#"{"botscope":"#) => parse(text, media).map(Some),
            _ => Ok(None),
        }
    }
}

/// Looks at the version first, because a newer file may have any shape.
pub(crate) fn parse<T: DeserializeOwned>(json: &str, media: &Media) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        botscope: u32,
    }
    let damaged = |error| media.unreadable(format!("its description is damaged: {error}"));
    let Versioned { botscope: found } = serde_json::from_str(json).map_err(damaged)?;
    if found > VERSION {
        return Err(Error::NewerVersion { name: media.to_string(), found, known: VERSION });
    }
    serde_json::from_str(json).map_err(damaged)
}
