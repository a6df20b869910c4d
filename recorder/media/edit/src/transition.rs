//! How one part gives way to the next.

use std::fmt;
use std::str::FromStr;

use crate::spelled::spelled;
use crate::{Error, Result, parse_time};

const USUAL_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Transition {
    #[default]
    Cut,
    /// Down to black and up again, in this many seconds altogether. The clip keeps its length.
    Fade(f64),
    /// The two parts overlap by this many seconds, so the clip gets that much shorter.
    Crossfade(f64),
}

spelled!(
    Transition,
    "`cut`, `fade` (through black) or `crossfade`, with `:SECONDS` unless half a second",
    "crossfade:1"
);

impl Transition {
    pub fn seconds(self) -> f64 {
        match self {
            Self::Cut => 0.0,
            Self::Fade(seconds) | Self::Crossfade(seconds) => seconds,
        }
    }
}

impl FromStr for Transition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, seconds) = match text.split_once(':') {
            Some((kind, seconds)) => (kind, parse_time(seconds)?),
            None => (text, USUAL_SECONDS),
        };
        match kind.trim().to_lowercase().as_str() {
            "cut" => Ok(Self::Cut),
            "fade" => Ok(Self::Fade(seconds)),
            "crossfade" | "cross-fade" => Ok(Self::Crossfade(seconds)),
            _ => Err(Error::Invalid(format!(
                "{text:?} is not a transition: use cut, fade or crossfade, or crossfade:1.5 to \
                 give it a length"
            ))),
        }
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cut => write!(f, "cut"),
            Self::Fade(seconds) => write!(f, "fade:{seconds}"),
            Self::Crossfade(seconds) => write!(f, "crossfade:{seconds}"),
        }
    }
}
