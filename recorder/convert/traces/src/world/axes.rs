//! What the user, a header or a table's columns say of a trace's axes and units.

use std::str::FromStr;

use botscope_trace::{Coordinates, Unit};

use super::Engine;
use crate::units;

/// Whatever is not said is as the engine has it, or else as Botscope does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axes {
    pub engine: Option<Engine>,
    pub z_up: Option<bool>,
    pub left_handed: Option<bool>,
    pub flat: Option<bool>,
    pub units_per_metre: Option<f32>,
    pub unit: Option<Unit>,
    pub degrees: Option<bool>,
    pub origin: Option<Origin>,
}

/// The point of a bot's body that its position is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Centre,
    /// This many of the game's units above its feet.
    Above(f32),
}

impl Axes {
    /// These, with the blanks filled in from others.
    pub(crate) fn or(self, others: Self) -> Self {
        // A unit's name goes with the scale that it was given beside.
        let has_own_scale = self.scale().is_some_and(|scale| Some(scale) != others.scale());
        let others_unit = others.unit.filter(|unit| !has_own_scale || units::per_metre(*unit).is_none());
        Self {
            engine: self.engine.or(others.engine),
            z_up: self.z_up.or(others.z_up),
            left_handed: self.left_handed.or(others.left_handed),
            flat: self.flat.or(others.flat),
            units_per_metre: self.scale().or(others.scale()),
            unit: self.unit.or(others_unit),
            degrees: self.degrees.or(others.degrees),
            origin: self.origin.or(others.origin),
        }
    }

    /// These, with the blanks filled in from their engine's.
    pub(crate) fn with_preset(self) -> Self {
        let space = self.engine.and_then(Engine::space);
        let preset = |engine: Engine| Self {
            z_up: space.map(|space| space.z_up),
            left_handed: space.map(|space| space.left_handed),
            units_per_metre: space.map(|space| space.units_per_metre),
            degrees: Some(engine.has_degrees()),
            ..Self::default()
        };
        self.engine.map_or(self, |engine| self.or(preset(engine)))
    }

    /// The units in a metre, if they are given or follow from the unit's name.
    pub(crate) fn scale(self) -> Option<f32> {
        self.units_per_metre.or(self.unit.and_then(units::per_metre))
    }

    /// Pixels and the units of a flat world may be of any size, where others are metres.
    pub(crate) fn lacks_scale(self) -> bool {
        self.scale().is_none() && (self.flat == Some(true) || self.unit == Some(Unit::Pixels))
    }

    pub(crate) fn coordinates(self) -> Coordinates {
        let mut game = Coordinates::default();
        game.flat = self.flat == Some(true);
        game.units_per_metre = self.scale().unwrap_or(1.0);
        game.unit = self.unit.unwrap_or_else(|| self.likely_unit());
        game.degrees = self.degrees == Some(true);
        game.pitch_down = self.engine.is_some_and(Engine::has_pitch_down);
        if game.flat {
            game.z_up = true;
            game.left_handed = self.has_y_down_the_screen();
            return game;
        }
        game.z_up = self.z_up == Some(true);
        game.left_handed = self.left_handed == Some(true);
        game.yaw_zero = self.engine.map_or(0.0, Engine::yaw_zero);
        match self.origin {
            Some(Origin::Centre) => game.centred = true,
            Some(Origin::Above(units)) => game.origin_height = units / game.units_per_metre,
            None => {}
        }
        game
    }

    fn has_y_down_the_screen(self) -> bool {
        match self.z_up {
            None => self.left_handed != Some(false),
            Some(true) => self.left_handed == Some(true),
            Some(false) => false,
        }
    }

    fn likely_unit(self) -> Unit {
        let is_on_a_screen = self.flat == Some(true) && self.has_y_down_the_screen() && self.z_up.is_none();
        match self.scale().unwrap_or(1.0) {
            1.0 => Unit::Metres,
            scale if is_on_a_screen && scale >= 4.0 => Unit::Pixels,
            100.0 => Unit::Centimetres,
            1000.0 => Unit::Millimetres,
            _ => Unit::Units,
        }
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "feet" => Ok(Self::Above(0.0)),
            "centre" | "center" => Ok(Self::Centre),
            number => {
                let height = number.parse().ok().filter(|height: &f32| height.is_finite());
                height
                    .map(Self::Above)
                    .ok_or_else(|| "it must be feet, centre, or a height above the feet".into())
            }
        }
    }
}

/// The unit of length that a word names, such as `px` or `centimeters`.
pub fn parse_unit(word: &str) -> Result<Unit, String> {
    let length = units::length(&units::plain(word)).filter(|it| it.per_metre == units::per_metre(it.unit));
    length.map(|it| it.unit).ok_or_else(|| "it must be one of m, cm, mm, ft, px, tiles, units".into())
}
