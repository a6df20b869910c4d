//! What a term can come to, and how two of those compare.

use std::{cmp::Ordering, fmt};

use botscope_trace::Value as Recorded;

/// Beyond this a whole number, such as a hash, loses digits as a float.
const LARGEST_EXACT: u128 = 1 << 53;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// Not recorded now, or made from something that is not. Neither it nor its opposite holds.
    Unknown,
    /// Known to be none.
    None,
    Flag(bool),
    Number(f64),
    Huge(i128),
    Text(&'a str),
    /// Equal to a text if any of them is, or has it between slashes as a branch does. Never empty.
    Names(Vec<&'a str>),
    List(&'a [Recorded]),
    /// Something that can only be compared with none, as people call it.
    Whole(&'static str),
}

impl<'a> Value<'a> {
    pub fn number(number: f64) -> Self {
        if number.is_nan() { Self::Unknown } else { Self::Number(number) }
    }

    pub fn integer(number: i128) -> Self {
        if number.unsigned_abs() > LARGEST_EXACT { Self::Huge(number) } else { Self::Number(number as f64) }
    }

    /// The number that the game wrote: 0.1, and not 0.10000000149.
    pub fn written(number: f32) -> Self {
        let short = six_digits(number);
        Self::number(if short as f32 == number { short } else { number.to_string().parse().unwrap_or(short) })
    }

    /// Without the last digits, which converting it to metres and back has disturbed.
    pub fn measured(number: f32) -> Self {
        Self::number(six_digits(number))
    }

    pub fn names(names: impl Iterator<Item = &'a str>) -> Self {
        let names = Vec::from_iter(names);
        if names.is_empty() { Self::None } else { Self::Names(names) }
    }

    pub fn of(recorded: &'a Recorded) -> Self {
        match recorded {
            Recorded::Null => Self::None,
            Recorded::Bool(flag) => Self::Flag(*flag),
            Recorded::Int(number) => Self::integer((*number).into()),
            Recorded::Unsigned(number) => Self::integer((*number).into()),
            Recorded::Float(number) => Self::written(*number),
            Recorded::Double(number) => Self::number(*number),
            // A trace keeps these numbers as text, since JSON has no way to write them.
            Recorded::Text(text) => match &**text {
                "NaN" => Self::Unknown,
                "inf" => Self::Number(f64::INFINITY),
                "-inf" => Self::Number(f64::NEG_INFINITY),
                text => Self::Text(text),
            },
            Recorded::List(items) => Self::List(items),
            _ => Self::Whole("a map"),
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Unknown | Self::None)
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Huge(number) => Some(number as f64),
            _ => None,
        }
    }

    pub fn as_texts(&self) -> Option<&[&'a str]> {
        match self {
            Self::Text(text) => Some(std::slice::from_ref(text)),
            Self::Names(names) => Some(names),
            _ => None,
        }
    }

    /// `None` unless both are numbers.
    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Huge(a), Self::Huge(b)) => Some(a.cmp(b)),
            _ => self.as_number()?.partial_cmp(&other.as_number()?),
        }
    }

    /// `None` if they are of kinds that do not compare. Neither is unknown.
    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::None, _) | (_, Self::None) => Some(self == other),
            (Self::Flag(a), Self::Flag(b)) => Some(a == b),
            (Self::Text(a), Self::Text(b)) => Some(a == b),
            (Self::Names(names), other) | (other, Self::Names(names)) => {
                Some(other.as_texts()?.iter().any(|text| names.iter().any(|name| has_part(name, text))))
            }
            _ => self.order(other).map(Ordering::is_eq),
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unknown | Self::None => "none",
            Self::Flag(_) => "true or false",
            Self::Number(_) | Self::Huge(_) => "a number",
            Self::Text(_) | Self::Names(_) => "text",
            Self::List(_) => "a list",
            Self::Whole(kind) => kind,
        }
    }
}

/// Whether `Combat/Chase/Run` is or has `Chase` or `Combat/Chase`.
fn has_part(branch: &str, part: &str) -> bool {
    let mut rest = branch;
    loop {
        if rest.strip_prefix(part).is_some_and(|after| after.is_empty() || after.starts_with('/')) {
            return true;
        }
        let Some(slash) = rest.bytes().position(|byte| byte == b'/') else { return false };
        rest = &rest[slash + 1..];
    }
}

fn six_digits(number: f32) -> f64 {
    let number = f64::from(number);
    // Under 1 it keeps six decimals, so that what should be 0 is.
    let scale = [1e6, 1e5, 1e4, 1e3, 1e2, 1e1].into_iter().find(|scale| number.abs() * scale < 1e6);
    let scale = scale.unwrap_or(1.0);
    (number * scale).round() / scale
}

/// As it would be typed.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Huge(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            _ => f.write_str(self.kind()),
        }
    }
}
