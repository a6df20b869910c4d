//! A session's notes that have a frame, which its other users see too.

use botscope_store::{Note, Notebook, Result};
use botscope_trace::Reader;

use crate::{NoteText, Remote};

pub(crate) struct SessionNotes {
    session: Remote,
    reader: Reader,
    /// As the server has them, and as they were handed out.
    stored: Vec<(crate::Note, Note)>,
}

impl SessionNotes {
    pub fn new(session: Remote, reader: Reader) -> Self {
        Self { session, reader, stored: Vec::new() }
    }
}

impl Notebook for SessionNotes {
    fn read(&mut self) -> Result<Vec<Note>> {
        let origin = self.reader.extent().map_or(0.0, |extent| extent.first_time);
        self.stored.clear();
        for note in self.session.notes()? {
            let Some(number) = note.frame else { continue };
            if let Some(frame) = self.reader.frame(number)? {
                let shown = Note { seconds: frame.time - origin, text: note.text.clone() };
                self.stored.push((note, shown));
            }
        }
        Ok(self.stored.iter().map(|(_, shown)| shown.clone()).collect())
    }

    /// Sends only what differs, so that it leaves alone what others have added meanwhile.
    fn save(&mut self, notes: &[Note]) -> Result<()> {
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
                let bot = old.bot_id.map(|id| format!("#{id}")).or_else(|| old.bot.clone());
                let text = NoteText { frame: old.frame, bot, text: note.text.clone(), old_text: None };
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
            let text = NoteText { frame, bot: None, text: note.text.clone(), old_text: None };
            self.stored.push((self.session.add_note(&text)?, note));
        }
        Ok(())
    }
}
