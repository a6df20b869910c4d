//! Where the user's edits and notes are kept: beside what they are about. A session's edits are in
//! the user's own data folder, and its notes on the server.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use botscope_edit::EditList;
use botscope_store::{Note, Notebook, NotesFile, Recording};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    pub list: EditList,
    pub notes: Vec<Note>,
}

pub struct Saver {
    edits: PathBuf,
    notebook: Box<dyn Notebook>,
    /// Where exports go unless the user says otherwise.
    pub exports: PathBuf,
    /// What the edit list cuts from.
    source: String,
    on_disk: Saved,
    /// Files that could not be read. They are moved aside, and never written over.
    unreadable: Vec<PathBuf>,
}

impl Saver {
    pub fn of(recording: &Recording) -> Self {
        let mut saver = match recording.folder() {
            Some(folder) => {
                let (edits, notes) = (folder.join("edits.toml"), folder.join("notes.toml"));
                Self::new(folder.display().to_string(), edits, notes, folder.join("clips"))
            }
            None if recording.is_session() => {
                let data = directories::ProjectDirs::from("", "", "botscope");
                let folder = data.map_or_else(PathBuf::new, |data| data.data_local_dir().join("edits"));
                let id = recording.reader().header().id.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
                let exports = std::env::current_dir().unwrap_or_default();
                Self { exports, source: recording.name().to_owned(), ..Self::beside(&folder.join(id)) }
            }
            None => Self::beside(Path::new(recording.name())),
        };
        if let Some(notebook) = recording.notebook() {
            saver.notebook = notebook;
        }
        saver
    }

    /// For a file that has no folder of its own, such as a bare video.
    pub fn beside(file: &Path) -> Self {
        let [edits, notes] = ["edits.toml", "notes.toml"].map(|name| file.with_added_extension(name));
        Self::new(file.display().to_string(), edits, notes, file.parent().unwrap_or(file).to_owned())
    }

    fn new(source: String, edits: PathBuf, notes: PathBuf, exports: PathBuf) -> Self {
        let notebook = Box::new(NotesFile(notes));
        Self { edits, notebook, exports, source, on_disk: Saved::default(), unreadable: Vec::new() }
    }

    /// A file that cannot be read is a warning, and a server that does not answer an error.
    pub fn load(&mut self, warnings: &mut Vec<String>) -> anyhow::Result<Saved> {
        let mut set_aside = |path: &Path, error: &dyn std::error::Error| {
            warnings.push(format!("{error}\nIt will be kept as {}.", aside(path).display()));
            self.unreadable.push(path.to_owned());
        };
        if self.edits.exists() {
            match EditList::load(&self.edits) {
                Ok(list) => self.on_disk.list = list,
                Err(error) => set_aside(&self.edits, &error),
            }
        }
        match (self.notebook.read(), self.notebook.file()) {
            (Ok(notes), _) => self.on_disk.notes = notes,
            (Err(error), Some(file)) => set_aside(file, &error),
            (Err(error), None) => return Err(error.into()),
        }
        self.on_disk.list.source = Some(self.source.clone());
        Ok(self.on_disk.clone())
    }

    pub fn save(&mut self, saved: &Saved) -> anyhow::Result<()> {
        if saved.list != self.on_disk.list {
            saved.list.check()?;
            move_aside(&self.edits, &mut self.unreadable)?;
            saved.list.save(&self.edits)?;
        }
        match self.notebook.file() {
            // A server may have stored part of a save that failed, so it is always brought up to date.
            None => self.notebook.save(&saved.notes)?,
            Some(_) if saved.notes == self.on_disk.notes => {}
            Some(file) => {
                move_aside(file, &mut self.unreadable)?;
                self.notebook.save(&saved.notes)?;
            }
        }
        self.on_disk = saved.clone();
        Ok(())
    }
}

/// Does nothing unless `file` is among the `unreadable`.
fn move_aside(file: &Path, unreadable: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    if unreadable.iter().any(|other| other == file) {
        fs::rename(file, aside(file)).with_context(|| file.display().to_string())?;
        unreadable.retain(|other| other != file);
    }
    Ok(())
}

/// A name that no file has yet.
fn aside(path: &Path) -> PathBuf {
    let mut aside = path.with_extension("unreadable.toml");
    while aside.exists() {
        aside.set_extension("again.toml");
    }
    aside
}
