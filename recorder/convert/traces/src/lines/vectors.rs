//! Where trace lines have vectors, and the ways other than a list in which engines write them.

use serde_json::Value;

use crate::{non_finite, vector_text};

/// Where a header or a frame has vectors. A list on the way is walked through, and `*` is any field.
pub(super) const VECTORS: [&[&str]; 21] = [
    &["bots", "pos"],
    &["bots", "vel"],
    &["bots", "want"],
    &["bots", "goal"],
    &["bots", "forces", "*"],
    &["bots", "path", "points"],
    &["bots", "contact", "normal"],
    &["bots", "perceived", "pos"],
    &["props", "pos"],
    &["props", "offset"],
    &["joined_props", "offset"],
    &["events", "pos"],
    &["events", "to"],
    &["shapes", "points"],
    &["layers", "shapes", "points"],
    &["navmesh", "polygons"],
    &["objectives", "pos"],
    &["cover", "pos"],
    &["cover", "facing"],
    &["floor_picture", "min"],
    &["floor_picture", "max"],
];

/// Those that a flat world does not simply lay on its floor.
const OTHER_VECTORS: [&[&str]; 16] = [
    &["geometry", "vertices"],
    &["regions", "min"],
    &["regions", "max"],
    &["camera", "pos"],
    &["camera", "target"],
    &["props", "rotation"],
    &["props", "shape", "box"],
    &["props", "shape", "polygon"],
    &["props", "shape", "mesh", "vertices"],
    &["joined_props", "shape", "box"],
    &["joined_props", "shape", "polygon"],
    &["joined_props", "shape", "mesh", "vertices"],
    &["walls"],
    &["walls", "points"],
    &["tiles", "origin"],
    &["tiles", "size"],
];

/// Rewrites each `{"x": 1, "y": 0, "z": 2}` and `"(1, 0, 2)"` of a header or a frame as a list.
pub(super) fn make_lists(line: &mut Value) {
    for place in VECTORS.into_iter().chain(OTHER_VECTORS) {
        visit(line, place, &mut |vector| {
            if let Some(list) = as_list(vector) {
                *vector = list.into();
            }
        });
    }
}

fn as_list(vector: &Value) -> Option<Vec<Value>> {
    match vector {
        Value::Object(fields) => {
            let axis = |name: &str| fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
            let axes = ["x", "y", "z", "w"].into_iter().map_while(axis).map(|(_, number)| number.clone());
            Some(Vec::from_iter(axes)).filter(|axes| axes.len() >= 2)
        }
        Value::String(text) => {
            let number = |word: &str| match non_finite::parse(word) {
                Some(_) => Some(word.into()),
                None => word.parse::<f64>().ok().map(Value::from),
            };
            vector_text::split(text)?.into_iter().map(number).collect()
        }
        _ => None,
    }
}

/// Calls `change` with each vector at a place, however it is written.
pub(super) fn visit(value: &mut Value, place: &[&str], change: &mut impl FnMut(&mut Value)) {
    let is_vector = |item: &Value| item.is_array() || item.is_object() || as_list(item).is_some();
    if place.is_empty() && !value.as_array().is_some_and(|items| items.iter().any(is_vector)) {
        return change(value);
    }
    match (value, place) {
        (Value::Array(items), _) => items.iter_mut().for_each(|item| visit(item, place, change)),
        (Value::Object(fields), ["*", rest @ ..]) => {
            fields.values_mut().for_each(|it| visit(it, rest, change))
        }
        (Value::Object(fields), [name, rest @ ..]) => {
            fields.get_mut(*name).into_iter().for_each(|field| visit(field, rest, change));
        }
        _ => {}
    }
}
