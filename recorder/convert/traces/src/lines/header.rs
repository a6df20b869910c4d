use botscope_trace::Header;
use serde_json::Value;

use super::{blame, mend};
use crate::{Axes, ids::Ids};

/// The `botscope` field of a header line.
pub(crate) const LINES_VERSION: u32 = 1;

pub(super) fn read(json: Value, ids: &mut Ids) -> Result<(Header, Axes), String> {
    let Value::Object(fields) = json else { return Err(NO_HEADER.into()) };
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    let mut json = Value::Object(given.map(|(name, value)| (name.to_lowercase(), value)).collect());
    match json["botscope"].as_f64() {
        None => return Err(NO_HEADER.into()),
        Some(version) if version == f64::from(LINES_VERSION) => {}
        Some(version) => {
            return Err(format!(
                "these are trace lines of version {version}, and this Botscope reads version {LINES_VERSION}"
            ));
        }
    }
    let units = json.get("units_per_metre").or(json.get("units_per_meter")).map(|units| {
        let valid = units.as_f64().filter(|units| (1e-6..=1e6).contains(units));
        valid
            .map(|units| units as f32)
            .ok_or(format!("\"units_per_metre\" is {units}; it must be a number above 0"))
    });
    let axes = Axes {
        z_up: either(&json, "up", ["y", "z"])?,
        left_handed: either(&json, "handedness", ["right", "left"])?,
        units_per_metre: units.transpose()?,
    };
    mend::header(&mut json, ids)?;
    let mut header: Header = blame::object(&json, "the header")?;
    ids.introduce(&mut header.bots);
    Ok((header, axes))
}

pub(crate) const NO_HEADER: &str =
    r#"the first line must be a header, such as {"botscope": 1, "tick_hz": 60}"#;

/// Whether a field has the second of its two values.
fn either(json: &Value, field: &str, [first, second]: [&str; 2]) -> Result<Option<bool>, String> {
    let Some(value) = json.get(field) else { return Ok(None) };
    match value.as_str().map(str::to_lowercase) {
        Some(word) if word == first || word == second => Ok(Some(word == second)),
        _ => Err(format!("\"{field}\" is {value}; it must be \"{first}\" or \"{second}\"")),
    }
}
