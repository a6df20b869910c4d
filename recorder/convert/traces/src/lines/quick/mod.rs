//! Reading a frame in one pass, straight into the model.
//!
//! This takes the forms that a game writes on every tick: flat vectors and those with named axes, ids that
//! are text, and whole numbers written as floats. It changes nothing and explains nothing. What it does
//! take, it reads just as the thorough reader does.

mod scanner;
mod unusual;
mod vector;

use std::borrow::Cow;

use botscope_trace::{Coordinates, Update};
use scanner::{Number, Scanner};
use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeSeed, MapAccess, SeqAccess, Visitor,
        value::{BorrowedStrDeserializer, SeqDeserializer, StringDeserializer},
    },
};
use unusual::Unusual;
use vector::Vector;

use super::flat::CAMERA_HEIGHT;
use crate::{ids::Ids, limits};

pub(super) fn frame(line: &str, game: &Coordinates, bots: &Ids, props: &Ids) -> Option<Update> {
    let flat_scale = game.is_flat().then_some(game.units_per_metre);
    let mut line =
        Line { scanner: Scanner::new(line), depth: 0, part: "", field: "", flat_scale, bots, props };
    let update = Update::deserialize(&mut line).ok().filter(|_| line.scanner.peek().is_none())?;
    update.bots.iter().all(|bot| bot.pos.is_some() || bot.stale || bot.left).then_some(update)
}

struct Line<'a> {
    scanner: Scanner<'a>,
    depth: usize,
    /// The frame's field that is being read, and the innermost one.
    part: &'a str,
    field: &'a str,
    flat_scale: Option<f32>,
    bots: &'a Ids,
    props: &'a Ids,
}

type Result<T> = std::result::Result<T, Unusual>;

impl<'a> Line<'a> {
    /// Reads the items between two brackets.
    #[inline]
    fn within<T>(
        &mut self,
        [open, close]: [u8; 2],
        visit: impl FnOnce(Items<'_, 'a>) -> Result<T>,
    ) -> Result<T> {
        self.depth += 1;
        self.scanner.expect(open).filter(|()| self.depth <= limits::NESTING).ok_or(Unusual)?;
        let value = visit(Items { line: self, close, is_first: true })?;
        self.depth -= 1;
        self.scanner.expect(close).ok_or(Unusual).and(Ok(value))
    }

    #[inline]
    fn whole_number(&mut self) -> Result<i64> {
        self.scanner.number().and_then(Number::whole).ok_or(Unusual)
    }

    /// The name that the model knows a field by, unless the field is one for the thorough reader.
    #[inline]
    fn enter_field(&mut self) -> Option<&'a str> {
        self.field = self.scanner.plain_text()?;
        if self.depth == 1 {
            self.part = self.field;
        }
        match self.field {
            "joined" | "joined_props" | "gap" | "shape" => None,
            "behavior" => Some("behaviour"),
            field => Some(field),
        }
    }
}

impl<'a> Deserializer<'a> for &mut Line<'a> {
    type Error = Unusual;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.scanner.peek().ok_or(Unusual)? {
            b'"' => self.deserialize_str(visitor),
            b'[' => self.within(*b"[]", |items| visitor.visit_seq(items)),
            b'{' => self.deserialize_map(visitor),
            b'n' if self.scanner.skip_word("null") => visitor.visit_unit(),
            b't' if self.scanner.skip_word("true") => visitor.visit_bool(true),
            b'f' if self.scanner.skip_word("false") => visitor.visit_bool(false),
            _ => self.deserialize_f64(visitor),
        }
    }

    #[inline]
    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.scanner.number().ok_or(Unusual)? {
            Number::Whole(number) => visitor.visit_i64(number),
            Number::Real(number) => visitor.visit_f64(number),
        }
    }

    #[inline]
    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.whole_number()?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.whole_number()?)
    }

    /// Only ids are of this type.
    #[inline]
    fn deserialize_i64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let ids = if self.part == "props" { self.props } else { self.bots };
        let id = match self.scanner.peek() {
            Some(b'"') => self.scanner.text().and_then(|text| ids.known_text(&text)),
            _ => ids.known_number(self.whole_number()?),
        };
        visitor.visit_i64(id.ok_or(Unusual)?.0)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.scanner.text().ok_or(Unusual)? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.scanner.skip_word("null") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        // Go writes an empty list as `null`.
        if matches!(self.field, "bots" | "events" | "shapes" | "props" | "decisions")
            && self.scanner.skip_word("null")
        {
            return visitor.visit_seq(SeqDeserializer::new(std::iter::empty::<()>()));
        }
        self.within(*b"[]", |items| visitor.visit_seq(items))
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let mut vector = Vector::read(&mut self.scanner).ok_or(Unusual)?;
        if let Some(scale) = self.flat_scale {
            vector.widen(if (self.part, self.field) == ("camera", "pos") {
                CAMERA_HEIGHT * scale
            } else {
                0.0
            });
        }
        if vector.length() == length { visitor.visit_seq(vector) } else { Err(Unusual) }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.within(*b"{}", |items| visitor.visit_map(Entries { items, are_fields: false }))
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.within(*b"{}", |items| visitor.visit_map(Entries { items, are_fields: true }))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 u8 u16 char string bytes byte_buf unit unit_struct newtype_struct tuple_struct enum
        identifier ignored_any
    }
}

struct Items<'l, 'a> {
    line: &'l mut Line<'a>,
    close: u8,
    is_first: bool,
}

impl Items<'_, '_> {
    #[inline]
    fn has_next(&mut self) -> bool {
        match std::mem::take(&mut self.is_first) {
            true => self.line.scanner.peek() != Some(self.close),
            false => self.line.scanner.skip(b','),
        }
    }
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = Unusual;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.has_next() { seed.deserialize(&mut *self.line).map(Some) } else { Ok(None) }
    }

    fn size_hint(&self) -> Option<usize> {
        (self.line.field == "bots").then(|| self.line.bots.expected())
    }
}

struct Entries<'l, 'a> {
    items: Items<'l, 'a>,
    /// The names are the format's, and not the game's own.
    are_fields: bool,
}

impl<'a> MapAccess<'a> for Entries<'_, 'a> {
    type Error = Unusual;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.items.has_next() {
            return Ok(None);
        }
        let line = &mut *self.items.line;
        let name = if self.are_fields { line.enter_field().map(Cow::Borrowed) } else { line.scanner.text() };
        match name.ok_or(Unusual)? {
            Cow::Borrowed(name) => seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some),
            Cow::Owned(name) => seed.deserialize(StringDeserializer::new(name)).map(Some),
        }
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        self.items.line.scanner.expect(b':').ok_or(Unusual)?;
        seed.deserialize(&mut *self.items.line)
    }
}
