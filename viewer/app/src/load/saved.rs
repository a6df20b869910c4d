//! Where the user's edits and notes are kept: beside what they are about. A session's edits are in
//! the user's own data folder, and its notes on the server.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use botscope_edit::EditList;
use botscope_trace::Reader;

use super::notes::{self, Note, Shared};
use super::place::Place;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    pub list: EditList,
    pub notes: Vec<Note>,
}

pub struct Store {
    edits: PathBuf,
    notes: PathBuf,
    /// In place of the file `notes`.
    shared: Option<Shared>,
    /// Where exports go unless the user says otherwise.
    pub exports: PathBuf,
    source: String,
    on_disk: Saved,
    /// Files that could not be read. They are moved aside, and never written over.
    unreadable: Vec<PathBuf>,
}

impl Store {
    /// A bare video has no `reader`.
    pub fn of(place: &Place, reader: Option<&Reader>) -> anyhow::Result<Self> {
        let (folder, prefix, exports) = match (place, reader.map(|reader| &*reader.header().id)) {
            (Place::Path(folder), Some(_)) => (folder.clone(), String::new(), folder.join("clips")),
            (Place::Path(file), None) => {
                let folder = file.parent().unwrap_or(file).to_owned();
                (folder.clone(), format!("{}.", place.short_name()), folder)
            }
            (Place::Url(_), id) => {
                let data = directories::ProjectDirs::from("", "", "botscope");
                let folder = data.map_or_else(PathBuf::new, |data| data.data_dir().join("edits"));
                let id = id.unwrap_or_default().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
                (folder, format!("{id}."), std::env::current_dir().unwrap_or_default())
            }
        };
        let [edits, notes] = ["edits", "notes"].map(|name| folder.join(format!("{prefix}{name}.toml")));
        let (on_disk, unreadable) = Default::default();
        let shared = place.session()?.zip(reader.cloned());
        let shared = shared.map(|(session, reader)| Shared::fetch(session, reader)).transpose()?;
        Ok(Self { edits, notes, shared, exports, source: place.to_string(), on_disk, unreadable })
    }

    pub fn load(&mut self, warnings: &mut Vec<String>) -> Saved {
        let mut check = |path: &Path, read: &mut dyn FnMut() -> anyhow::Result<()>| {
            if path.exists()
                && let Err(error) = read()
            {
                warnings.push(format!("{error:#}\nIt will be kept as {}.", aside(path).display()));
                self.unreadable.push(path.to_owned());
            }
        };
        let saved = &mut self.on_disk;
        check(&self.edits, &mut || Ok(EditList::load(&self.edits).map(|list| saved.list = list)?));
        check(&self.notes, &mut || {
            saved.notes = notes::read(&self.notes).with_context(|| self.notes.display().to_string())?;
            Ok(())
        });
        if let Some(shared) = &self.shared {
            saved.notes = shared.notes();
        }
        saved.list.source = Some(self.source.clone());
        saved.clone()
    }

    pub fn save(&mut self, saved: &Saved) -> anyhow::Result<()> {
        if saved.list != self.on_disk.list {
            saved.list.check()?;
            saved.list.save(&self.cleared(self.edits.clone())?)?;
        }
        match &mut self.shared {
            Some(shared) => shared.save(&saved.notes)?,
            None if saved.notes == self.on_disk.notes => {}
            None => notes::write(&self.cleared(self.notes.clone())?, &saved.notes)?,
        }
        self.on_disk = saved.clone();
        Ok(())
    }

    fn cleared(&mut self, path: PathBuf) -> anyhow::Result<PathBuf> {
        let name = || path.display().to_string();
        fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(name)?;
        if self.unreadable.contains(&path) {
            fs::rename(&path, aside(&path)).with_context(name)?;
            self.unreadable.retain(|other| *other != path);
        }
        Ok(path)
    }
}

/// A name that no file has yet.
fn aside(path: &Path) -> PathBuf {
    let mut aside = path.with_extension("unreadable.toml");
    while aside.exists() {
        aside.set_extension("again.toml");
    }
    aside
}
