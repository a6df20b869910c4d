//! Times and spans as people type them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::error::require;
use crate::{Error, Result};

/// Seconds from `90`, `90.5s`, `1:30.5` or `1:01:30`.
pub fn parse_time(text: &str) -> Result<f64> {
    let fields: Vec<_> = text.trim().trim_end_matches('s').split(':').collect();
    let mut seconds = 0.0;
    for (index, field) in fields.iter().enumerate() {
        let is_last = index + 1 == fields.len();
        let is_plain = field.chars().all(|c| c.is_ascii_digit() || (c == '.' && is_last));
        let value = field.parse::<f64>().ok().filter(|_| is_plain && fields.len() <= 3);
        match value.filter(|value| value.is_finite() && (index == 0 || *value < 60.0)) {
            Some(value) => seconds = seconds * 60.0 + value,
            None => {
                return Err(Error::Invalid(format!(
                    "{text:?} is not a time: write seconds (90.5) or minutes and seconds (1:30.5)"
                )));
            }
        }
    }
    Ok(seconds)
}

/// As `1:30.5`, to the millisecond.
pub fn format_time(seconds: f64) -> String {
    let millis = (seconds * 1000.0).round() as u64;
    let (hours, minutes, whole) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    let fraction = format!(".{:03}", millis % 1000);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    match hours {
        0 => format!("{minutes}:{whole:02}{fraction}"),
        _ => format!("{hours}:{minutes:02}:{whole:02}{fraction}"),
    }
}

/// Reads a time that is written either as a number or as text.
pub(crate) fn optional<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a time, such as 90.5 or \"1:30.5\"")]
    enum Written {
        Seconds(f64),
        Text(String),
    }
    match Option::deserialize(from)? {
        None => Ok(None),
        Some(Written::Seconds(seconds)) => Ok(Some(seconds)),
        Some(Written::Text(text)) => parse_time(&text).map(Some).map_err(serde::de::Error::custom),
    }
}

/// A stretch of a source, in seconds from its first frame: `10-20`, `1:30-` or `-15`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = TimeSpan)]
pub struct Span {
    /// The start of the source, if absent.
    #[serde(deserialize_with = "optional", skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    /// The end of the source, if absent. A picture that starts here is outside the span.
    #[serde(deserialize_with = "optional", skip_serializing_if = "Option::is_none")]
    pub to: Option<f64>,
}

impl Span {
    pub fn new(from: f64, to: f64) -> Self {
        Self { from: Some(from), to: Some(to) }
    }

    pub(crate) fn check(self) -> Result<()> {
        for time in [self.from, self.to].into_iter().flatten() {
            require!((0.0..1e9).contains(&time), "{time} is not a time in a source");
        }
        let (from, to) = (self.from.unwrap_or(0.0), self.to.unwrap_or(f64::MAX));
        require!(from <= to, "{self} is reversed: it ends before it starts");
        require!(from < to, "{self} is empty: it ends where it starts");
        Ok(())
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Word processors and chat programs turn a hyphen between numbers into a dash.
        let Some((from, to)) = text.split_once(['-', '–']) else {
            return Err(Error::Invalid(format!(
                "{text:?} is not a range: write FROM-TO, such as 10-20 or 1:30-1:45.5"
            )));
        };
        let end = |text: &str| (!text.trim().is_empty()).then(|| parse_time(text)).transpose();
        let span = Self { from: end(from)?, to: end(to)? };
        span.check().map(|()| span)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [from, to] = [self.from, self.to].map(|end| end.map(format_time).unwrap_or_default());
        write!(f, "{from}-{to}")
    }
}
