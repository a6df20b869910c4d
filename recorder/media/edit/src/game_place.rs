//! A place as a user copies it from the game's editor, or from a report.

use std::fmt;
use std::str::FromStr;

use botscope_trace::{Coordinates, Vec3};

use crate::{Error, Result};

/// Two or three numbers in the game's own axes and units: `12,0,-4.5`, `(480, 634)` or `-1790 9 -16`.
#[derive(Clone, Debug, PartialEq)]
pub struct GamePlace(Vec<f32>);

impl GamePlace {
    /// In metres with y up.
    pub fn locate(&self, game: &Coordinates) -> Result<Vec3> {
        let too_few = || Error::Invalid(format!("{self} is two numbers, and this game's places have three"));
        game.from_game(&self.0).ok_or_else(too_few)
    }
}

impl FromStr for GamePlace {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let words = match bare.contains(',') {
            true => Vec::from_iter(bare.split(',').map(str::trim)),
            false => Vec::from_iter(bare.split_whitespace()),
        };
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        match words.into_iter().map(number).collect::<Option<Vec<_>>>() {
            Some(numbers) if matches!(numbers.len(), 2 | 3) => Ok(Self(numbers)),
            _ => Err(Error::Invalid(format!("{text:?} is not a place: write X,Y,Z, or in a flat world X,Y"))),
        }
    }
}

impl fmt::Display for GamePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(f32::to_string)).join(","))
    }
}
