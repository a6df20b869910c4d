//! Rewriting what games really write into what the model reads.

use serde_json::Value;

use crate::ids::Ids;

pub(super) fn header(json: &mut Value, ids: &mut Ids) -> Result<(), String> {
    let numbered = json["bots"].as_array().into_iter().flatten().filter_map(|bot| bot["id"].as_i64());
    numbered.for_each(|id| ids.reserve(id.into()));
    for field in ["game", "level", "build"] {
        if let Some(number) = json.get_mut(field).filter(|value| value.is_number()) {
            *number = number.to_string().into();
        }
    }
    for field in ["/seed", "/geometry/triangles", "/geometry/colors"] {
        whole_number(json.pointer_mut(field));
    }
    for layer in each(json, "layers") {
        each(layer, "shapes").for_each(|shape| whole_number(shape.get_mut("color")));
    }
    each(json, "bots").try_for_each(|bot| id(bot.get_mut("id"), ids))
}

pub(super) fn frame(json: &mut Value, ids: &mut Ids) -> Result<(), String> {
    whole_number(json.get_mut("frame"));
    for list in ["bots", "events", "shapes", "joined"] {
        empty_list(json.get_mut(list));
    }
    each(json, "joined").try_for_each(|info| id(info.get_mut("id"), ids))?;
    each(json, "bots").try_for_each(|bot| id(bot.get_mut("id"), ids))?;
    for bot in each(json, "bots") {
        id(bot.get_mut("target"), ids)?;
        for field in ["/waypoint", "/path/planned_frame", "/path/rooms"] {
            whole_number(bot.pointer_mut(field));
        }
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

/// The objects in a field that holds one or a list.
fn each<'a>(json: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let items = match json.get_mut(field) {
        Some(Value::Array(items)) => &mut items[..],
        Some(item) => std::slice::from_mut(item),
        None => &mut [],
    };
    items.iter_mut().filter(|item| item.is_object())
}

fn id(mut value: Option<&mut Value>, ids: &mut Ids) -> Result<(), String> {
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
