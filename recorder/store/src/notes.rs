//! What users write about a recording's moments.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// From the first frame.
    pub seconds: f64,
    pub text: String,
}

/// Where notes are kept.
pub trait Notebook: Send {
    /// In order of time.
    fn read(&mut self) -> Result<Vec<Note>>;

    /// Puts these in place of those that were read.
    fn save(&mut self, notes: &[Note]) -> Result<()>;

    /// Its file, unless a server keeps it.
    fn file(&self) -> Option<&Path> {
        None
    }
}

/// Notes in a TOML file, which need not exist.
pub struct NotesFile(pub PathBuf);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: u32,
    #[serde(default)]
    notes: Vec<Note>,
}

impl NotesFile {
    fn invalid(&self, cause: impl std::fmt::Display) -> Error {
        Error::Invalid(format!("{}: {cause}", self.0.display()))
    }
}

impl Notebook for NotesFile {
    fn read(&mut self) -> Result<Vec<Note>> {
        if !self.0.exists() {
            return Ok(Vec::new());
        }
        let text = botscope_edit::read_text(&self.0).map_err(|cause| self.invalid(cause))?;
        // The version comes first, because a newer file may have any shape.
        let table: toml::Table = text.parse().map_err(|cause| self.invalid(cause))?;
        let version = table.get("version").and_then(toml::Value::as_integer).unwrap_or(1);
        if version > VERSION.into() {
            return Err(self.invalid(format!(
                "these notes are version {version}, and this Botscope reads up to {VERSION}: update it"
            )));
        }
        let Contents { mut notes, .. } = table.try_into().map_err(|cause| self.invalid(cause))?;
        if !notes.iter().all(|note| note.seconds.is_finite()) {
            return Err(self.invalid("a note's time is not a number"));
        }
        notes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(notes)
    }

    fn save(&mut self, notes: &[Note]) -> Result<()> {
        let contents = Contents { version: VERSION, notes: notes.to_vec() };
        let text = toml::to_string(&contents).map_err(|cause| self.invalid(cause))?;
        botscope_whole::write(&self.0, text).map_err(Error::writing(&self.0))
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.0)
    }
}
