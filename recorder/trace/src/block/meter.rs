//! Counting the memory that a value takes while it is read, since a few bytes can stand for hundreds.

use std::{cell::Cell, fmt};

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use crate::limits;

/// About what is allocated beside the letters of a text, and for a small map.
const TEXT_BYTES: usize = 32;
const MAP_BYTES: usize = 640;

/// Any of serde's parts, with the bytes that it and the parts that it leads to may still take.
pub(super) struct Metered<'m, T>(pub T, pub &'m Cell<usize>);

#[inline]
fn spend<E: de::Error>(left: &Cell<usize>, bytes: usize) -> Result<(), E> {
    let most = limits::DECODED_BYTES >> 20;
    let refusal =
        || E::custom(format_args!("its values would take more memory than the limit of {most} MiB"));
    left.get().checked_sub(bytes).map(|rest| left.set(rest)).ok_or_else(refusal)
}

macro_rules! forward_requests {
    ($($request:ident($($argument:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $request<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.0.$request($($argument,)* Metered(visitor, self.1))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Metered<'_, D> {
    type Error = D::Error;

    forward_requests! {
        deserialize_any() deserialize_bool() deserialize_char() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    /// These two keep nothing.
    #[inline]
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        self.0.deserialize_identifier(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        self.0.deserialize_ignored_any(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.0.is_human_readable()
    }
}

macro_rules! forward_values {
    ($($visit:ident($($value:ident: $type:ty)?))*) => {$(
        #[inline]
        fn $visit<E: de::Error>(self, $($value: $type)?) -> Result<Self::Value, E> {
            self.0.$visit($($value)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Metered<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    forward_values! {
        visit_unit() visit_none() visit_bool(flag: bool) visit_i64(number: i64) visit_u64(number: u64)
        visit_f32(number: f32) visit_f64(number: f64) visit_borrowed_bytes(bytes: &'de [u8])
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Self::Value, E> {
        spend(self.1, TEXT_BYTES + text.len())?;
        self.0.visit_borrowed_str(text)
    }

    #[inline]
    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        self.0.visit_some(Metered(inner, self.1))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Self::Value, D::Error> {
        self.0.visit_newtype_struct(Metered(inner, self.1))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        self.0.visit_seq(Metered(items, self.1))
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        self.0.visit_map(Entries { entries: Metered(entries, self.1), is_first: true })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variants: A) -> Result<Self::Value, A::Error> {
        self.0.visit_enum(Metered(variants, self.1))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Metered<'_, S> {
    type Value = S::Value;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        self.0.deserialize(Metered(input, self.1))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        spend(self.1, size_of::<S::Value>())?;
        self.0.next_element_seed(Metered(seed, self.1))
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint()
    }
}

struct Entries<'m, A> {
    entries: Metered<'m, A>,
    is_first: bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<'_, A> {
    type Error = A::Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.entries.0.next_key_seed(Metered(seed, self.entries.1))
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.entries.0.next_value_seed(Metered(seed, self.entries.1))
    }

    /// Only a map asks for whole entries. The fields of a struct are counted with what holds it.
    fn next_entry_seed<K, V>(&mut self, key: K, value: V) -> Result<Option<(K::Value, V::Value)>, A::Error>
    where
        K: DeserializeSeed<'de>,
        V: DeserializeSeed<'de>,
    {
        let Some(key) = self.next_key_seed(key)? else { return Ok(None) };
        // A tree's nodes are half full.
        let entry_bytes = 2 * size_of::<(K::Value, V::Value)>();
        spend(self.entries.1, if std::mem::take(&mut self.is_first) { MAP_BYTES } else { entry_bytes })?;
        Ok(Some((key, self.next_value_seed(value)?)))
    }
}

impl<'de, 'm, A: EnumAccess<'de>> EnumAccess<'de> for Metered<'m, A> {
    type Error = A::Error;
    type Variant = Metered<'m, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        self.0.variant_seed(seed).map(|(name, variant)| (name, Metered(variant, self.1)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.0.newtype_variant_seed(Metered(seed, self.1))
    }

    forward_requests! { tuple_variant(length: usize) struct_variant(fields: &'static [&'static str]) }
}
