use crate::{BotId, Vec3};

/// A value on its way into a [`Draft`](crate::Draft): a [`Value`](crate::Value) that owns nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Arg<'a> {
    /// No value, which `None` also gives.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number, or a bot's id.
    Int(i64),
    /// An `f32`.
    Float(f32),
    /// An `f64`.
    Double(f64),
    /// A position or direction.
    Point(Vec3),
    /// Words, which the draft copies.
    Text(&'a str),
}

macro_rules! arg_from {
    ($($variant:ident: $($source:ty),+;)+) => {$($(
        impl<'a> From<$source> for Arg<'a> {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

arg_from! {
    Bool: bool;
    Int: i8, u8, i16, u16, i32, u32, i64;
    Float: f32;
    Double: f64;
    Point: Vec3;
    Text: &'a str;
}

impl From<usize> for Arg<'_> {
    fn from(count: usize) -> Self {
        Self::Int(i64::try_from(count).unwrap_or(i64::MAX))
    }
}

impl From<BotId> for Arg<'_> {
    fn from(id: BotId) -> Self {
        Self::Int(id.0)
    }
}

impl<T: Into<Self>> From<Option<T>> for Arg<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

/// A [`Phrase`](crate::Phrase) that owns nothing. Make one from a `&str`, or with [`phrase!`](crate::phrase).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhraseRef<'a> {
    pub(super) template: &'a str,
    pub(super) values: &'a [Arg<'a>],
}

impl<'a> PhraseRef<'a> {
    /// A template, and a value for each `{}` or `{bot}` in it.
    #[inline]
    pub fn new(template: &'a str, values: &'a [Arg<'a>]) -> Self {
        Self { template, values }
    }
}

impl<'a> From<&'a str> for PhraseRef<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text, &[])
    }
}

/// Like `format!`, except that the values are stored as they are and formatted on reading.
///
/// ```
/// # use botscope_trace::{Draft, phrase};
/// # let (mut draft, ammo) = (Draft::new(), 0);
/// draft.bot(1, [0.0; 3]).decision("start", "Resupply").reason(phrase!("ammo {} < {}", ammo, 1));
/// ```
#[macro_export]
macro_rules! phrase {
    ($template:expr $(, $value:expr)* $(,)?) => {
        $crate::PhraseRef::new($template, &[$($crate::Arg::from($value)),*])
    };
}
