//! The user's notes: a file beside a recording, or for a session the server's own, which its
//! other users see too.

use std::path::Path;

use anyhow::ensure;
use botscope_api::{NoteText, Remote};
use botscope_edit::{read_text, replace_file};
use botscope_trace::Reader;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// From the first frame.
    pub seconds: f64,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NotesFile {
    version: u32,
    #[serde(default)]
    notes: Vec<Note>,
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Note>> {
    // The version comes first, because a newer file may have any shape.
    let table: toml::Table = read_text(path)?.parse()?;
    let version = table.get("version").and_then(toml::Value::as_integer).unwrap_or(1);
    ensure!(
        version <= VERSION.into(),
        "these notes are version {version}, and this Botscope reads up to {VERSION}: update it"
    );
    let mut notes = table.try_into::<NotesFile>()?.notes;
    ensure!(notes.iter().all(|note| note.seconds.is_finite()), "a note's time is not a number");
    notes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(notes)
}

pub fn write(path: &Path, notes: &[Note]) -> anyhow::Result<()> {
    Ok(replace_file(path, &toml::to_string(&NotesFile { version: VERSION, notes: notes.to_vec() })?)?)
}

/// A session's notes that have a frame.
pub struct Shared {
    session: Remote,
    reader: Reader,
    /// As the server has them, and as the window does.
    stored: Vec<(botscope_api::Note, Note)>,
}

impl Shared {
    pub fn fetch(session: Remote, reader: Reader) -> anyhow::Result<Self> {
        let (mut stored, origin) = (Vec::new(), reader.extent().map_or(0.0, |extent| extent.first_time));
        for note in session.notes()? {
            if let Some(frame) = note.frame.map(|number| reader.frame(number)).transpose()?.flatten() {
                let shown = Note { seconds: frame.time - origin, text: note.text.clone() };
                stored.push((note, shown));
            }
        }
        Ok(Self { session, reader, stored })
    }

    pub fn notes(&self) -> Vec<Note> {
        self.stored.iter().map(|(_, shown)| shown.clone()).collect()
    }

    /// Sends only what differs, so that it leaves alone what others have added meanwhile.
    pub fn save(&mut self, notes: &[Note]) -> anyhow::Result<()> {
        let (mut unsaved, mut stale) = (notes.to_vec(), Vec::new());
        for (index, (_, shown)) in self.stored.iter().enumerate() {
            match unsaved.iter().position(|note| note == shown) {
                Some(same) => drop(unsaved.remove(same)),
                None => stale.push(index),
            }
        }
        for index in stale.into_iter().rev() {
            let (old, shown) = &self.stored[index];
            if let Some(reworded) = unsaved.iter().position(|note| note.seconds == shown.seconds) {
                let note = unsaved.remove(reworded);
                let text = NoteText { frame: old.frame, bot: old.bot.clone(), text: note.text.clone() };
                self.stored[index] = (self.session.replace_note(old.id, &text)?, note);
            } else {
                match self.session.delete_note(old.id) {
                    Err(error) if error.status() != Some(404) => return Err(error.into()),
                    _ => drop(self.stored.remove(index)),
                }
            }
        }
        for note in unsaved {
            let frame = self.reader.frame_at(note.seconds)?.map(|frame| frame.number.0);
            let text = NoteText { frame, bot: None, text: note.text.clone() };
            self.stored.push((self.session.add_note(&text)?, note));
        }
        Ok(())
    }
}
