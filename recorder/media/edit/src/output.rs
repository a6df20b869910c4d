//! What kind of file a clip becomes.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::is_default;
use crate::spelled::spelled;
use crate::{Error, Result, Tracks};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = ClipOutput)]
pub struct Output {
    /// For when the output's name does not say, as with a folder of separate files. MP4 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    /// That of the first video if absent. Other shapes get black bars.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Resolution>,
    /// Pictures a second. If absent, a video's pictures keep their own times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate: Option<f64>,
    /// For each file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_size: Option<ByteSize>,
    /// A file for each part, in place of one that joins them.
    #[serde(skip_serializing_if = "is_default")]
    pub separate: bool,
    /// What becomes of the sources' sound tracks. All are kept if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub tracks: Tracks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = ClipFormat)]
pub enum Format {
    #[default]
    Mp4,
    Gif,
    /// The first picture of the first part.
    Png,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let formats = [Self::Mp4, Self::Gif, Self::Png];
        formats.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    pub width: u32,
    pub height: u32,
}

spelled!(Resolution, "`WIDTHxHEIGHT`, or `720p` for 16:9", "1280x720");

impl FromStr for Resolution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = text.trim().to_lowercase();
        let side = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
        let sides = match (typed.strip_suffix('p'), typed.split_once(['x', '×'])) {
            (Some(height), _) => side(height).map(|height| ((height * 8).div_ceil(9) * 2, height)),
            (_, Some((width, height))) => side(width).zip(side(height)),
            _ => None,
        };
        let (width, height) =
            sides.ok_or_else(|| Error::Invalid(format!("{text:?} is not a size: write 1280x720 or 720p")))?;
        Ok(Self { width, height })
    }
}

impl fmt::Display for Resolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteSize(pub u64);

spelled!(ByteSize, "A number with `kB`, `MB`, `GB`, `KiB`, `MiB`, `GiB` or `B`", "10MB");

const UNITS: [(&str, u64); 7] = [
    ("GiB", 1 << 30),
    ("GB", 1_000_000_000),
    ("MiB", 1 << 20),
    ("MB", 1_000_000),
    ("KiB", 1 << 10),
    ("kB", 1000),
    ("B", 1),
];

impl FromStr for ByteSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim().trim_end_matches(char::is_alphabetic);
        let typed = text.trim()[number.len()..].to_lowercase();
        let is_typed = |unit: &str| {
            let unit = unit.to_lowercase();
            unit.trim_end_matches('b') == typed.trim_end_matches('b')
        };
        // A bare number is rarely meant as bytes, and as a server's limit it would prune every session.
        let unit = UNITS.iter().find(|(unit, _)| !typed.is_empty() && is_typed(unit));
        let count = number.trim().parse::<f64>().ok();
        match count.zip(unit).map(|(count, (_, bytes))| (count * *bytes as f64) as u64) {
            Some(bytes @ 1..) => Ok(Self(bytes)),
            _ => Err(Error::Invalid(format!("{text:?} is not a file size: write 10MB or 500kB"))),
        }
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let divides = |(_, bytes): &&(&str, u64)| self.0.is_multiple_of(*bytes);
        let (unit, bytes) = UNITS.iter().find(divides).unwrap_or(&("B", 1));
        write!(f, "{}{unit}", self.0 / bytes)
    }
}
