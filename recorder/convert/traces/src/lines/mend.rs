//! Rewriting what games really write into what the model reads.

use serde_json::{Value, json};

use crate::{ids::Ids, non_finite};

/// A `Value` cannot be infinite, but this becomes so when it is read as an `f32`.
const BEYOND_F32: f64 = f64::MAX;

pub(super) fn header(json: &mut Value, ids: &mut Ids) -> Result<(), String> {
    let numbered = json["bots"].as_array().into_iter().flatten().filter_map(|bot| bot["id"].as_i64());
    numbered.for_each(|id| ids.reserve(id.into()));
    for field in ["game", "level", "build"] {
        name(json.get_mut(field));
    }
    whole_numbers(json, &["/seed", "/geometry/triangles", "/geometry/colors"]);
    for part in json.get_mut("geometry").into_iter().flat_map(|geometry| each(geometry, "parts")) {
        whole_numbers(part, &["/first", "/count"]);
    }
    each(json, "bots").for_each(|bot| name(bot.get_mut("name")));
    for layer in each(json, "layers") {
        each(layer, "shapes").for_each(|shape| whole_number(shape.get_mut("color")));
    }
    each(json, "bots").try_for_each(|bot| id(bot.get_mut("id"), ids))
}

pub(super) fn frame(json: &mut Value, ids: &mut Ids) -> Result<(), String> {
    whole_number(json.get_mut("frame"));
    for list in ["bots", "events", "shapes", "joined", "props", "joined_props"] {
        empty_list(json.get_mut(list));
    }
    frame_numbers(json);
    each(json, "joined").for_each(|info| name(info.get_mut("name")));
    each(json, "joined").try_for_each(|info| id(info.get_mut("id"), ids))?;
    each(json, "bots").try_for_each(|bot| id(bot.get_mut("id"), ids))?;
    for bot in each(json, "bots") {
        id(bot.get_mut("target"), ids)?;
        whole_numbers(bot, &["/waypoint", "/path/planned_frame", "/path/rooms"]);
        bot_numbers(bot);
        each(bot, "contact").for_each(|contact| name(contact.get_mut("object")));
        empty_list(bot.get_mut("decisions"));
        for list in ["contact", "perceived"] {
            each(bot, list).try_for_each(|item| id(item.get_mut("bot"), ids))?;
        }
        if let Some(fields) = bot.as_object_mut()
            && let Some(behaviour) = fields.remove("behavior")
        {
            fields.entry("behaviour").or_insert(behaviour);
        }
    }
    each(json, "events")
        .try_for_each(|event| ["bot", "other"].into_iter().try_for_each(|it| id(event.get_mut(it), ids)))?;
    each(json, "shapes").for_each(|shape| whole_number(shape.get_mut("color")));
    each(json, "shapes").try_for_each(|shape| id(shape.get_mut("bot"), ids))
}

/// Makes the NaN and infinity in a frame's own fields readable, so that they can be left out.
fn frame_numbers(json: &mut Value) {
    numbers(json, &["/clock", "/score", "/camera"]);
    for objective in json.get_mut("objectives").and_then(Value::as_object_mut).into_iter().flatten() {
        numbers(objective.1, &["/progress"]);
    }
    each(json, "events").for_each(|event| numbers(event, &["/pos", "/to"]));
    each(json, "shapes").for_each(|shape| numbers(shape, &["/points", "/radius"]));
}

/// The same for a bot.
fn bot_numbers(bot: &mut Value) {
    position(bot);
    numbers(bot, &["/vel", "/want", "/yaw", "/pitch", "/forces"]);
    numbers(bot, &["/health", "/goal", "/goal_radius", "/path/points"]);
    each(bot, "contact").for_each(|contact| numbers(contact, &["/normal", "/measured", "/limit"]));
    each(bot, "perceived").for_each(|percept| numbers(percept, &["/pos"]));
}

/// A position keeps what is wrong with it. The model reads an axis of `null` as NaN.
fn position(bot: &mut Value) {
    let needs_none = bot["stale"] == true || bot["left"] == true;
    let Some(pos) = bot.get_mut("pos") else { return };
    if (pos.is_null() && !needs_none) || as_non_finite(pos).is_some() {
        *pos = json!([pos, pos, pos]);
    }
    for axis in pos.as_array_mut().into_iter().flatten() {
        match as_non_finite(axis) {
            Some(number) if number.is_nan() => *axis = Value::Null,
            Some(infinity) => *axis = BEYOND_F32.copysign(infinity.into()).into(),
            None => {}
        }
    }
}

/// Mends the fields at these pointers, which hold nothing but numbers. A field that is `null` as a
/// whole keeps its meaning of "none".
pub(super) fn numbers(json: &mut Value, pointers: &[&str]) {
    fn mend(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(mend),
            Value::Object(fields) => fields.values_mut().for_each(mend),
            _ if value.is_null() || as_non_finite(value).is_some() => *value = BEYOND_F32.into(),
            _ => {}
        }
    }
    for pointer in pointers {
        if let Some(field) = json.pointer_mut(pointer).filter(|field| !field.is_null()) {
            mend(field);
        }
    }
}

fn as_non_finite(value: &Value) -> Option<f32> {
    value.as_str().and_then(non_finite::parse)
}

/// A name that is given as a number.
pub(super) fn name(value: Option<&mut Value>) {
    if let Some(number) = value.filter(|value| value.is_number()) {
        *number = number.to_string().into();
    }
}

/// The objects in a field that holds one or a list.
pub(super) fn each<'a>(json: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let items = match json.get_mut(field) {
        Some(Value::Array(items)) => &mut items[..],
        Some(item) => std::slice::from_mut(item),
        None => &mut [],
    };
    items.iter_mut().filter(|item| item.is_object())
}

pub(super) fn id(mut value: Option<&mut Value>, ids: &mut Ids) -> Result<(), String> {
    whole_number(value.as_deref_mut());
    let Some(value) = value else { return Ok(()) };
    let number = match &*value {
        Value::String(text) => ids.number_for(text)?,
        Value::Number(number) if !number.is_f64() => ids.number_for(&number.to_string())?,
        _ => return Ok(()),
    };
    *value = number.0.into();
    Ok(())
}

pub(super) fn whole_numbers(json: &mut Value, pointers: &[&str]) {
    pointers.iter().for_each(|pointer| whole_number(json.pointer_mut(pointer)));
}

/// Some languages have only floats, and write 120 as `120.0` or `"120"`. This mends one, or lists of them.
fn whole_number(value: Option<&mut Value>) {
    let Some(value) = value else { return };
    value.as_array_mut().into_iter().flatten().for_each(|item| whole_number(Some(item)));
    let from_float = value.as_f64().filter(|it| value.is_f64() && it.fract() == 0.0 && it.abs() < 2e15);
    let from_text =
        value.as_str().and_then(|text| text.parse().ok().filter(|it: &i64| it.to_string() == text));
    if let Some(whole) = from_float.map(|float| float as i64).or(from_text) {
        *value = whole.into();
    }
}

/// Go writes an empty list as `null`, and Lua as `{}`.
fn empty_list(value: Option<&mut Value>) {
    if let Some(value) =
        value.filter(|it| it.is_null() || it.as_object().is_some_and(|fields| fields.is_empty()))
    {
        *value = Value::Array(Vec::new());
    }
}
