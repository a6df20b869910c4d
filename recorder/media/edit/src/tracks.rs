//! What becomes of a source's sound tracks.

use std::fmt;
use std::str::FromStr;

use crate::spelled::spelled;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Tracks {
    /// Each stays a track of its own.
    #[default]
    Keep,
    /// All become one.
    Mix,
    /// Those with these numbers, counted from 1, become one.
    Pick(Vec<usize>),
}

spelled!(Tracks, "`keep`, `mix`, or the numbers of those to mix, counted from 1", "1,3");

impl Tracks {
    /// The clip's track for the source's, both counted from 0. `None` if it is left out.
    pub fn place_of(&self, track: usize) -> Option<usize> {
        match self {
            Self::Keep => Some(track),
            Self::Mix => Some(0),
            Self::Pick(numbers) => numbers.contains(&(track + 1)).then_some(0),
        }
    }
}

impl FromStr for Tracks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok().filter(|number| *number > 0);
        match text.trim().to_lowercase().as_str() {
            "keep" => Ok(Self::Keep),
            "mix" => Ok(Self::Mix),
            numbers => numbers.split(',').map(number).collect::<Option<_>>().map(Self::Pick).ok_or_else(|| {
                Error::Invalid(format!(
                    "{text:?} is no choice of sound tracks: use keep, mix, or numbers from 1, such as 2 or 1,3"
                ))
            }),
        }
    }
}

impl fmt::Display for Tracks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keep => write!(f, "keep"),
            Self::Mix => write!(f, "mix"),
            Self::Pick(numbers) => {
                write!(f, "{}", Vec::from_iter(numbers.iter().map(usize::to_string)).join(","))
            }
        }
    }
}
