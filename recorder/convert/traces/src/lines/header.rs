//! The fields of a header line that are about the lines themselves: their version, axes and units.

use botscope_trace::Coordinates;
use serde::Serialize;
use serde_json::Value;

use crate::{Axes, Engine, parse_unit};

/// The `botscope` field of a header line.
pub(crate) const LINES_VERSION: u32 = 1;

pub(crate) const NO_HEADER: &str =
    r#"the first line must be a header, such as {"botscope": 1, "tick_hz": 60}"#;

/// The header with its names in lower case and without its nulls, if its version can be read.
pub(super) fn accept(json: Value) -> Result<Value, String> {
    let Value::Object(fields) = json else { return Err(NO_HEADER.into()) };
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    let json = Value::Object(given.map(|(name, value)| (name.to_lowercase(), value)).collect());
    match json["botscope"].as_f64() {
        None => Err(NO_HEADER.into()),
        Some(version) if version == f64::from(LINES_VERSION) => Ok(json),
        Some(version) => Err(format!(
            "these are trace lines of version {version}, and this Botscope reads version {LINES_VERSION}"
        )),
    }
}

pub(crate) fn axes(json: &Value) -> Result<Axes, String> {
    let scale = |word: &str| {
        let scale = word.parse().ok().filter(|scale| (1e-6..=1e6).contains(scale));
        scale.ok_or_else(|| "it must be a number above 0".to_owned())
    };
    // The first release left out any "engine" and "origin", so a game may have its own use for them.
    let is_own = |name: &str| field(json, name, |word| Ok(word.to_owned())).ok().flatten();
    Ok(Axes {
        engine: is_own("engine").and_then(|name| name.parse().ok()),
        z_up: field(json, "up", either("y", "z"))?,
        left_handed: field(json, "handedness", either("right", "left"))?,
        flat: field(json, "flat", either("false", "true"))?,
        units_per_metre: field(json, "units_per_metre", scale)?.or(field(json, "units_per_meter", scale)?),
        unit: field(json, "unit", parse_unit)?,
        degrees: field(json, "angles", either("radians", "degrees"))?,
        origin: is_own("origin").and_then(|word| word.parse().ok()),
    })
}

/// What is wrong with the fields that [`axes`] has left out.
pub(crate) fn faults(json: &Value) -> impl Iterator<Item = String> {
    let engine = field(json, "engine", str::parse::<Engine>).err();
    let origin = field(json, "origin", str::parse::<crate::Origin>).err();
    engine.into_iter().chain(origin)
}

fn field<T>(
    json: &Value,
    name: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let Some(value) = json.get(name) else { return Ok(None) };
    let word = value.as_str().map_or_else(|| value.to_string(), |word| word.trim().to_lowercase());
    parse(&word).map(Some).map_err(|cause| format!("\"{name}\" is {value}; {cause}"))
}

/// Tells whether a word is the second of two.
fn either(first: &'static str, second: &'static str) -> impl Fn(&str) -> Result<bool, String> {
    move |word| match word == first || word == second {
        true => Ok(word == second),
        false => Err(format!("it must be \"{first}\" or \"{second}\"")),
    }
}

/// The reverse of [`axes`], for lines that are written in a game's coordinates.
#[derive(Serialize)]
pub(crate) struct Declared {
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<&'static str>,
    up: &'static str,
    handedness: &'static str,
    flat: bool,
    units_per_metre: f32,
    unit: &'static str,
    angles: &'static str,
    origin: Value,
}

impl Declared {
    pub fn of(game: &Coordinates) -> Self {
        let height = (f64::from(game.origin_height * game.units_per_metre) * 1e4).round() / 1e4;
        Self {
            engine: Engine::with_angles_of(game).map(Engine::name),
            up: if game.z_up { "z" } else { "y" },
            handedness: if game.left_handed { "left" } else { "right" },
            flat: game.flat,
            units_per_metre: game.units_per_metre,
            unit: game.unit.symbol(),
            angles: if game.degrees { "degrees" } else { "radians" },
            origin: match game.centred {
                true => "centre".into(),
                false if height == 0.0 => "feet".into(),
                false => height.into(),
            },
        }
    }
}
