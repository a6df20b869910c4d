//! The column in which a table says what coordinates it is in: `engine=quake origin=24`.
//!
//! Every row has it, since a comment above the header would trip up other tools, and any one row may
//! be filtered out. Its words are the fields of a header of trace lines.

use botscope_trace::Coordinates;
use serde_json::{Value, json};

use crate::{
    Axes,
    lines::{Declared, declared_axes, declared_faults},
};

const FIELDS: [&str; 7] = ["engine", "up", "handedness", "units_per_metre", "unit", "angles", "origin"];

pub(super) fn read(cell: &str) -> Result<Axes, String> {
    let field = |word: &str| match word.split_once('=') {
        Some((name, value)) if FIELDS.contains(&name) => Ok((name.to_owned(), json!(value))),
        _ => Err(format!("{word:?} is not a field and its value, such as up=z")),
    };
    let json = Value::Object(cell.split_whitespace().map(field).collect::<Result<_, _>>()?);
    if let Some(cause) = declared_faults(&json).next() {
        return Err(cause);
    }
    declared_axes(&json).map(Axes::with_preset)
}

/// Only the words that the others do not imply.
pub(crate) fn write(game: &Coordinates) -> String {
    let json = json!(Declared::of(game));
    let word = |name: &str| match &json[name] {
        Value::String(text) => Some(format!("{name}={text}")),
        number => Some(format!("{name}={}", number.as_f64()? as f32)),
    };
    let meaning = |words: &[String]| {
        let axes = Axes { flat: Some(game.flat), ..read(&words.join(" ")).ok()? };
        (!axes.lacks_scale()).then(|| axes.coordinates())
    };
    let mut words: Vec<_> = FIELDS.into_iter().filter_map(word).collect();
    let without = |words: &[String], index: usize| [&words[..index], &words[index + 1..]].concat();
    let right = meaning(&words);
    while let Some(spare) = (0..words.len()).rfind(|&index| meaning(&without(&words, index)) == right) {
        words.remove(spare);
    }
    words.join(" ")
}
