use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use botscope_platform::{check_name, rename};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::HIDDEN_PREFIX;

/// The names inside the hidden folder. The lock is held before the draft is made.
const LOCK: &str = "lock";
const DRAFT: &str = "new";

/// A folder that is being filled. Dropped without [`finish`](Self::finish), it leaves nothing, and what a killed
/// process has left goes when the next is made beside it.
pub struct NewFolder {
    target: PathBuf,
    /// Inside `hidden`, which is private to its owner as the finished folder must not be.
    draft: PathBuf,
    /// Fields are dropped in order, and each of these can go only after the one before.
    _lock: File,
    _hidden: TempDir,
    _made: MadeFolders,
}

/// The folders that were made to lead to the target, deepest first. They go again if they stay empty.
struct MadeFolders(Vec<PathBuf>);

impl NewFolder {
    /// The target may exist, and hold other files.
    pub fn create(target: &Path) -> io::Result<Self> {
        check_name(target)?;
        let target: PathBuf = Path::new(".").join(target).components().collect();
        let home = match target.parent() {
            Some(parent) if !target.exists() => parent,
            _ => &target,
        };
        let missing = home.ancestors().take_while(|folder| !folder.exists());
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        fs::create_dir_all(home)?;

        let hidden = tempfile::Builder::new().prefix(HIDDEN_PREFIX).tempdir_in(home)?;
        let lock = File::create(hidden.path().join(LOCK))?;
        // On a disk that has no locks, nothing is swept either.
        if lock.lock().is_ok() {
            sweep(home);
        }
        let draft = hidden.path().join(DRAFT);
        fs::create_dir(&draft)?;
        Ok(Self { target, draft, _lock: lock, _hidden: hidden, _made: made })
    }

    /// The folder to fill.
    pub fn path(&self) -> &Path {
        &self.draft
    }

    /// A new target appears in one step. One that exists gets each file in one step, in place of any of
    /// the same name.
    pub fn finish(self) -> io::Result<()> {
        if !self.target.exists() {
            return rename(&self.draft, &self.target);
        }
        for entry in WalkDir::new(&self.draft).min_depth(1).sort_by_file_name() {
            let entry = entry?;
            let name = entry.path().strip_prefix(&self.draft).map_err(io::Error::other)?;
            if entry.file_type().is_dir() {
                fs::create_dir_all(self.target.join(name))?;
            } else {
                rename(entry.path(), &self.target.join(name))?;
            }
        }
        Ok(())
    }
}

/// Removes the hidden folders that nobody is filling. One that cannot be removed does no harm.
fn sweep(home: &Path) {
    let entries = fs::read_dir(home).into_iter().flatten().flatten();
    let hidden =
        entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(HIDDEN_PREFIX.as_bytes()));
    for folder in hidden.map(|entry| entry.path()) {
        let is_unlocked = || File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if folder.join(DRAFT).is_dir() && is_unlocked() {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            // It fails for one that leads to the finished folder, as it should.
            let _ = fs::remove_dir(folder);
        }
    }
}
