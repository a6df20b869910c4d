//! Saying which part of a line is wrong, in the format's own words.

use botscope_trace::{BotUpdate, Update};
use serde::{
    Deserializer,
    de::{self, DeserializeOwned, Visitor},
};
use serde_json::Value;

pub(super) fn syntax(line: &str, fault: &serde_json::Error) -> String {
    let column = fault.column();
    let near = String::from_utf8_lossy(
        &line.as_bytes()[column.saturating_sub(12).min(line.len())..(column + 12).min(line.len())],
    );
    let cause = if fault.is_eof() {
        "it ends before its JSON does; each frame, and the header, must be on one line".to_owned()
    } else {
        fault.to_string().split(" at line ").next().unwrap_or_default().to_owned()
    };
    format!("{cause} (column {column}, near {near:?})")
}

pub(super) fn frame(json: &Value) -> Result<Update, String> {
    if json.get("botscope").is_some() && json.get("frame").is_none() {
        return Err("this is a second header; a file holds one match".into());
    }
    object(json, "the frame").or_else(|fault| {
        for bot in json["bots"].as_array().into_iter().flatten() {
            object::<BotUpdate>(bot, &bot.get("id").map_or("a bot".to_owned(), |id| format!("bot {id}")))?;
        }
        Err(fault)
    })
}

/// Reads an object. If that fails, the field to blame is the one without which the fault goes away.
pub(super) fn object<T: DeserializeOwned>(json: &Value, what: &str) -> Result<T, String> {
    let Some(fields) = json.as_object() else { return Err(format!("{what} must be an object, in braces")) };
    let fault = match T::deserialize(json) {
        Ok(object) => return Ok(object),
        Err(fault) => fault.to_string(),
    };
    let is_to_blame = |name: &&&str| {
        let others = fields.iter().filter(|(other, _)| other != *name);
        let others = Value::Object(others.map(|(name, value)| (name.clone(), value.clone())).collect());
        T::deserialize(others).err().is_none_or(|other| other.to_string() != fault)
    };
    let missing = fault.strip_prefix("missing field `").map(|rest| rest.trim_end_matches('`'));
    let is_own =
        missing.is_some_and(|field| fields_of::<T>().contains(&field) && !fields.contains_key(field));
    let blamed =
        fields_of::<T>().iter().filter(|name| !is_own && fields.contains_key(**name)).find(is_to_blame);
    Err(match (blamed, missing) {
        (Some(field), Some(missing)) => format!("in \"{field}\" of {what}, \"{missing}\" is missing"),
        (Some(field), None) => format!("{what} has a wrong \"{field}\": {}", plain(&fault)),
        (None, Some(missing)) => format!("{what} has no \"{missing}\""),
        (None, None) => format!("{what} is wrong: {}", plain(&fault)),
    })
}

/// Serde's message without Rust's words.
fn plain(fault: &str) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("an array of length 3", "[x, y, z]"),
        ("an array of length 4", "[x, y, z, w]"),
        ("f32", "a number"),
        ("f64", "a number"),
        ("u64", "a whole number from 0"),
        ("u32", "a whole number from 0"),
        ("i64", "a whole number"),
        ("a sequence", "a list"),
        ("fewer elements in array", "[x, y, z]"),
        ("struct ", "an object for "),
    ];
    let fault = fault
        .replace("invalid type: ", "found ")
        .replace("invalid value: ", "found ")
        .replace("invalid length", "found a list of");
    WORDS.iter().fold(fault, |text, (rust, plain)| {
        text.replace(&format!("expected {rust}"), &format!("expected {plain}"))
    })
}

pub(super) fn unknown_fields<T: DeserializeOwned>(json: &Value) -> impl Iterator<Item = &String> {
    let known = fields_of::<T>();
    json.as_object()
        .into_iter()
        .flat_map(|fields| fields.keys())
        .filter(move |name| !known.contains(&name.as_str()))
}

/// The names of a struct's fields, which serde tells a deserializer.
fn fields_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Asker<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Asker<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only the names are wanted"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut fields: &[&str] = &[];
    let _ = T::deserialize(Asker(&mut fields));
    fields
}
