//! Serde for a list that trace lines may write as its single item.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, IntoDeserializer, value},
};

use super::Field;

pub fn serialize<S, L, T>(field: &Field<L>, serializer: S) -> Result<S::Ok, S::Error>
where
    S: Serializer,
    L: std::ops::Deref<Target = [T]>,
    T: Serialize,
{
    match field.get().map(|list| &**list) {
        Some([single]) => single.serialize(serializer),
        list => list.serialize(serializer),
    }
}

pub fn deserialize<'de, D, L, T>(deserializer: D) -> Result<Field<L>, D::Error>
where
    D: Deserializer<'de>,
    L: std::ops::Deref<Target = [T]> + From<Vec<T>>,
    T: Deserialize<'de>,
{
    Ok(deserializer.deserialize_any(ListVisitor(PhantomData))?.map(L::from).into())
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for ListVisitor<T> {
    type Value = Option<Vec<T>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one item, a list or null")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(vec![T::deserialize(text.into_deserializer())?]))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        Ok(Some(vec![T::deserialize(value::MapAccessDeserializer::new(entries))?]))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(value::SeqAccessDeserializer::new(items)).map(Some)
    }
}
