use std::fmt::{self, Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser::SerializeSeq};

use super::{BotId, Text, Value};
use crate::{limits, memory::shortened};

const MARKS: [&str; 2] = ["{}", "{bot}"];

/// No more than this can be stored. Only a long name that is put in over and over makes more.
const MOST_CHARACTERS: usize = limits::FRAME_BLOCK_BYTES;

/// Text with the values that go into it, kept apart so that the game never formats anything.
///
/// Each `{}` in the template takes the next value, and each `{bot}` takes the next value as a
/// bot's id and shows its name. Trace lines write a plain string, or `["ammo {} < {}", 0, 1]`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Phrase {
    /// The words, with placeholders.
    pub template: Text,
    /// One for each placeholder. A placeholder with no value is shown as typed.
    pub values: Vec<Value>,
}

impl Phrase {
    /// The finished text, with `name_of` naming the bots.
    pub fn format(&self, name_of: impl Fn(BotId) -> Text) -> String {
        self.format_at_most(MOST_CHARACTERS, name_of)
    }

    /// The same, cut short after this many characters.
    #[doc(hidden)]
    pub fn format_at_most(&self, characters: usize, name_of: impl Fn(BotId) -> Text) -> String {
        let (mut text, mut rest) = (String::new(), &*self.template);
        let push = |text: &mut String, more: &str| text.push_str(&shortened(more, characters));
        for value in &self.values {
            let mark_at =
                |at: usize| Some((at, MARKS.into_iter().find(|mark| rest[at..].starts_with(mark))?));
            let next = rest.match_indices('{').find_map(|(at, _)| mark_at(at));
            let Some((at, mark)) = next.filter(|_| text.len() / char::MAX.len_utf8() <= characters) else {
                break;
            };
            push(&mut text, &rest[..at]);
            match value {
                Value::Int(id) if mark == "{bot}" => push(&mut text, &name_of(BotId(*id))),
                _ => write!(text, "{value}").expect("a string accepts any text"),
            }
            rest = &rest[at + mark.len()..];
        }
        push(&mut text, rest);
        if text.len() > characters { shortened(&text, characters).into_owned() } else { text }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self { template: text.into(), values: Vec::new() }
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.values.is_empty() {
            return serializer.serialize_str(&self.template);
        }
        let mut list = serializer.serialize_seq(Some(1 + self.values.len()))?;
        list.serialize_element(&self.template)?;
        self.values.iter().try_for_each(|value| list.serialize_element(value))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PhraseVisitor)
    }
}

struct PhraseVisitor;

impl<'de> de::Visitor<'de> for PhraseVisitor {
    type Value = Phrase;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, or a list of a template and its values")
    }

    fn visit_str<E>(self, text: &str) -> Result<Phrase, E> {
        Ok(text.into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Phrase, A::Error> {
        let template = items.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let values = Vec::deserialize(de::value::SeqAccessDeserializer::new(items))?;
        Ok(Phrase { template, values })
    }
}
