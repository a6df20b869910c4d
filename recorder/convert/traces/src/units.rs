//! The units that people write, such as in a column's heading. Each function takes a [`plain`] word.

use botscope_trace::Unit;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Length {
    pub unit: Unit,
    /// None for a unit whose size is the game's own.
    pub per_metre: Option<f32>,
}

/// In lower case, with only letters and digits.
pub(crate) fn plain(text: &str) -> String {
    let spelt = text.replace(['°', 'º'], "deg").replace(['µ', 'μ'], "u");
    spelt.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

pub(crate) fn per_metre(unit: Unit) -> Option<f32> {
    match unit {
        Unit::Metres => Some(1.0),
        Unit::Centimetres => Some(100.0),
        Unit::Millimetres => Some(1000.0),
        Unit::Feet => Some(1.0 / 0.3048),
        _ => None,
    }
}

pub(crate) fn length(word: &str) -> Option<Length> {
    let named = |unit| Some(Length { unit, per_metre: per_metre(unit) });
    let of_metres = |metres: f32| Some(Length { unit: Unit::Units, per_metre: Some(1.0 / metres) });
    match word.replace("meter", "metre").as_str() {
        "m" | "metre" | "metres" => named(Unit::Metres),
        "cm" | "centimetre" | "centimetres" | "uu" => named(Unit::Centimetres),
        "mm" | "millimetre" | "millimetres" => named(Unit::Millimetres),
        "ft" | "foot" | "feet" => named(Unit::Feet),
        "px" | "pix" | "pixel" | "pixels" => named(Unit::Pixels),
        "tile" | "tiles" | "cell" | "cells" => named(Unit::Tiles),
        "u" | "unit" | "units" | "world" | "worldunits" | "gameunits" => named(Unit::Units),
        "km" | "kilometre" | "kilometres" => of_metres(1000.0),
        "dm" | "decimetre" | "decimetres" => of_metres(0.1),
        "in" | "inch" | "inches" => of_metres(0.0254),
        "yd" | "yard" | "yards" => of_metres(0.9144),
        _ => None,
    }
}

/// The length that one of this unit of speed covers in a second. A length alone is taken as one a second.
pub(crate) fn speed(word: &str) -> Option<Length> {
    let of_metres = |metres: f32| Some(Length { unit: Unit::Units, per_metre: Some(1.0 / metres) });
    match word {
        "kmh" | "kph" | "kmph" | "kmhr" => of_metres(1.0 / 3.6),
        "mph" => of_metres(0.44704),
        "fps" => length("ft"),
        _ => ["", "persecond", "persec", "pers", "second", "sec", "ps", "s1", "s"]
            .iter()
            .find_map(|per_second| length(word.strip_suffix(per_second)?)),
    }
}

/// How many make a second.
pub(crate) fn time(word: &str) -> Option<f64> {
    match word {
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "ms" | "msec" | "msecs" | "milli" | "millis" | "millisec" | "millisecond" | "milliseconds" => {
            Some(1e3)
        }
        "us" | "usec" | "usecs" | "micro" | "micros" | "microsec" | "microsecond" | "microseconds" => {
            Some(1e6)
        }
        "ns" | "nsec" | "nsecs" | "nano" | "nanos" | "nanosec" | "nanosecond" | "nanoseconds" => Some(1e9),
        "min" | "mins" | "minute" | "minutes" => Some(1.0 / 60.0),
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(1.0 / 3600.0),
        _ => None,
    }
}

/// Whether a word says how times are written, which their cells show anyway.
pub(crate) fn is_clock(word: &str) -> bool {
    let is_pattern = word.contains("mmss");
    is_pattern || matches!(word, "utc" | "gmt" | "local" | "iso" | "iso8601" | "unix" | "epoch")
}

/// Whether a unit of angle is degrees.
pub(crate) fn is_degrees(word: &str) -> Option<bool> {
    match word {
        "deg" | "degs" | "degree" | "degrees" => Some(true),
        "rad" | "rads" | "radian" | "radians" => Some(false),
        _ => None,
    }
}
