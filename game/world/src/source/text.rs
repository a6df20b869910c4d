//! The source as a TOML file.

use std::path::Path;

use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::LevelSource;
use super::check::Flaw;
use crate::{LevelError, disk};

const DESIGNED: [(&str, &str); 3] = [
    ("quarry", include_str!("../../../levels/quarry.toml")),
    ("harbour", include_str!("../../../levels/harbour.toml")),
    ("citadel", include_str!("../../../levels/citadel.toml")),
];

impl LevelSource {
    /// The newest version of the format.
    const VERSION: u32 = 1;

    /// The names of the built-in levels. The first is the default.
    pub fn designed_names() -> impl Iterator<Item = &'static str> {
        DESIGNED.iter().map(|(name, _)| *name)
    }

    /// A built-in level's source.
    pub fn designed(name: &str) -> Result<Self, LevelError> {
        Self::parse(designed_text(name)?, Path::new(name))
    }

    pub fn load(path: &Path) -> Result<Self, LevelError> {
        Self::parse(&disk::read_text(path)?, path)
    }

    /// `path` is only for messages.
    pub fn parse(text: &str, path: &Path) -> Result<Self, LevelError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let at = |offset, cause: &str| LevelError::line(path, disk::line_at(text.as_bytes(), offset), cause);
        let explain = |error: toml::de::Error| at(error.span().map_or(0, |span| span.start), error.message());
        // The version comes first: a newer file may have fields that would be refused as unknown.
        let Versioned { version } = toml::from_str(text).map_err(explain)?;
        if version > Self::VERSION {
            return Err(LevelError::Newer { path: path.into(), found: version, newest: Self::VERSION });
        }
        let source: Self = toml::from_str(text).map_err(explain)?;
        source.check().map_err(|flaw| at(offset_of(text, &flaw).unwrap_or(0), &flaw.cause))?;
        Ok(source)
    }
}

pub(super) fn designed_text(name: &str) -> Result<&'static str, LevelError> {
    let found = DESIGNED.iter().find(|(known, _)| *known == name).map(|(_, text)| *text);
    let known = || Vec::from_iter(LevelSource::designed_names()).join(", ");
    found.ok_or_else(|| LevelError::Unknown { name: name.into(), known: known() })
}

fn offset_of(text: &str, flaw: &Flaw) -> Option<usize> {
    let document = DeTable::parse(text).ok()?;
    let value = document.get_ref().get(flaw.key)?;
    match value.get_ref() {
        DeValue::Array(entries) => Some(entries.get(flaw.index)?.span().start),
        _ => Some(value.span().start),
    }
}
