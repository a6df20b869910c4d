//! Recordings as folders: finding them, and making one that never replaces another.

use std::path::{Path, PathBuf};

use botscope_trace::TRACE_FILE;
use botscope_whole::NewFolder;
use walkdir::{DirEntry, WalkDir};

use crate::{Error, FileKind, Result};

pub fn is_recording(folder: &Path) -> bool {
    folder.join(TRACE_FILE).exists()
}

/// Those that are `folder` or lie up to `depth` folders below it, in order of name. Folders that are
/// hidden or cannot be read are passed over.
pub fn recordings_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.file_type().is_dir() && !is_hidden
    };
    let walk = WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name();
    let mut folders = walk.into_iter().filter_entry(is_searched);
    let mut found = Vec::new();
    while let Some(entry) = folders.next() {
        if let Some(recording) = entry.ok().filter(|entry| is_recording(entry.path())) {
            found.push(recording.into_path());
            folders.skip_current_dir();
        }
    }
    found
}

/// The files in `folder` whose names say that they hold trace lines, in order of name.
pub fn trace_lines_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(DirEntry::into_path).filter(|path| FileKind::of(path) == Some(FileKind::TraceLines)).collect()
}

/// Fails unless a new recording can go into `folder`.
pub fn refuse_recording(folder: &Path) -> Result<()> {
    if folder.is_file() {
        return Err(Error::Invalid(format!("{} is a file, and a recording is a folder", folder.display())));
    }
    if is_recording(folder) {
        return Err(botscope_trace::Error::Exists(folder.into()).into());
    }
    Ok(())
}

/// A recording that appears in its folder once it is finished, or not at all.
pub struct NewRecording {
    folder: NewFolder,
    target: PathBuf,
}

impl NewRecording {
    /// The target may hold other files already.
    pub fn create(target: &Path) -> Result<Self> {
        refuse_recording(target)?;
        let folder = NewFolder::create(target).map_err(Error::writing(target))?;
        Ok(Self { folder, target: target.to_owned() })
    }

    /// Where to write.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn finish(self) -> Result<()> {
        refuse_recording(&self.target)?;
        self.folder.finish().map_err(Error::writing(&self.target))
    }
}
