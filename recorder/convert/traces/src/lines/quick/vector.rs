//! A vector in any of its usual forms: `[1, 0, 2]`, `{"x": 1, "y": 0, "z": 2}` or `"(1, 0, 2)"`.

use serde::de::{DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::{scanner::Scanner, unusual::Unusual};
use crate::vector_text;

#[derive(Default)]
pub(super) struct Vector {
    axes: [f64; 4],
    length: usize,
    given: usize,
    /// It is written as a list, and so may be a colour.
    is_list: bool,
}

impl Vector {
    #[inline]
    pub fn read(scanner: &mut Scanner) -> Option<Self> {
        let mut vector = Self { is_list: scanner.skip(b'['), ..Self::default() };
        if !vector.is_list {
            return vector.read_other_forms(scanner);
        }
        loop {
            vector.push(scanner.number()?.real())?;
            if !scanner.skip(b',') {
                return scanner.expect(b']').map(|()| vector);
            }
        }
    }

    fn read_other_forms(mut self, scanner: &mut Scanner) -> Option<Self> {
        if !scanner.skip(b'{') {
            let finite = |word: &str| word.parse().ok().filter(|number: &f64| (*number as f32).is_finite());
            vector_text::split(scanner.plain_text()?)?
                .into_iter()
                .try_for_each(|word| self.push(finite(word)?))?;
            return Some(self);
        }
        for name in ["x", "y", "z", "w"] {
            scanner.plain_text().filter(|key| key.eq_ignore_ascii_case(name)).and(scanner.expect(b':'))?;
            self.push(scanner.number()?.real())?;
            if !scanner.skip(b',') {
                return scanner.expect(b'}').map(|()| self);
            }
        }
        None
    }

    #[inline]
    fn push(&mut self, number: f64) -> Option<()> {
        *self.axes.get_mut(self.length)? = number;
        self.length += 1;
        Some(())
    }

    /// Gives a flat world's vector its third number.
    pub fn widen(&mut self, height: f32) {
        if self.length == 2 {
            (self.axes[2], self.length, self.is_list) = (height.into(), 3, false);
        }
    }

    pub fn length(&self) -> usize {
        self.length
    }
}

impl<'de> SeqAccess<'de> for Vector {
    type Error = Unusual;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Unusual> {
        let number = self.axes[..self.length].get(self.given);
        self.given += 1;
        number.map(|&number| seed.deserialize(Axis { number, is_listed: self.is_list })).transpose()
    }
}

struct Axis {
    number: f64,
    is_listed: bool,
}

impl<'de> Deserializer<'de> for Axis {
    type Error = Unusual;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unusual> {
        visitor.visit_f64(self.number)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unusual> {
        visitor.visit_some(self)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unusual> {
        let byte = self.number as u8;
        if self.is_listed && f64::from(byte) == self.number { visitor.visit_u8(byte) } else { Err(Unusual) }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
