//! A level source that is open for editing.

use std::path::{Path, PathBuf};

use super::{LevelSource, rewrite, text};
use crate::{LevelError, disk};

/// A small level that can be played as it is.
const STARTER: &str = include_str!("../../../levels/starter.toml");

/// A source with the text that it came from, so that saving keeps the comments and the layout.
#[derive(Clone, Debug)]
pub struct SourceFile {
    path: PathBuf,
    /// With plain line feeds, whatever the file has.
    text: String,
    line_ending: &'static str,
    source: LevelSource,
    is_on_disk: bool,
}

impl SourceFile {
    /// Reads a `.toml` file, or begins one where there is none. A built-in level's name stands for a
    /// copy of that level in `NAME.toml`. Nothing is written until it is saved.
    pub fn open(name: &Path) -> Result<Self, LevelError> {
        let designed = name.to_str().and_then(|name| text::designed_text(name).ok());
        let path = if designed.is_some() { name.with_extension("toml") } else { name.into() };
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let known = Vec::from_iter(LevelSource::designed_names()).join(", ");
            let cause = format!("only a level source can be edited; name a .toml file, or one of {known}");
            return Err(LevelError::file(&path, cause));
        }
        let is_on_disk = path.exists();
        let content = if is_on_disk { disk::read(&path)? } else { designed.unwrap_or(STARTER).into() };
        let text = disk::decode(&content, &path)?;
        let line_ending = if content.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let mut file =
            Self { source: LevelSource::parse(&text, &path)?, path, text, line_ending, is_on_disk };
        if !is_on_disk && designed.is_none() {
            let name = file.path.file_stem().unwrap_or_default().to_string_lossy().into();
            file = file.holding(&LevelSource { name, ..file.source.clone() })?;
        }
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As it was last read or saved.
    pub fn source(&self) -> &LevelSource {
        &self.source
    }

    pub fn is_on_disk(&self) -> bool {
        self.is_on_disk
    }

    /// Whether something else has written the file since it was last read or saved here.
    pub fn was_changed_elsewhere(&self) -> bool {
        self.path.exists() && !disk::read_text(&self.path).is_ok_and(|text| text == self.text)
    }

    /// Replaces the file in one step.
    pub fn save(&mut self, source: &LevelSource) -> Result<(), LevelError> {
        let saved = self.holding(source)?;
        disk::write_atomically(&saved.path, saved.text.replace('\n', saved.line_ending).as_bytes())?;
        *self = Self { is_on_disk: true, ..saved };
        Ok(())
    }

    /// The new text is read back, so a file that cannot be opened again is never written.
    fn holding(&self, source: &LevelSource) -> Result<Self, LevelError> {
        let text = rewrite::rewrite(&self.text, &self.source, source)
            .map_err(|error| LevelError::file(&self.path, error.to_string()))?;
        Ok(Self { source: LevelSource::parse(&text, &self.path)?, text, ..self.clone() })
    }
}
