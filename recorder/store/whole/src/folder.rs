use std::{
    fs, io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::HIDDEN_PREFIX;

/// A folder that is being filled. Dropped without [`finish`](Self::finish), it leaves nothing.
pub struct NewFolder {
    target: PathBuf,
    /// Inside `hidden`, which is private to its owner as the finished folder must not be.
    draft: PathBuf,
    /// Fields are dropped in order, and `made` can go only after this.
    _hidden: TempDir,
    _made: MadeFolders,
}

/// The folders that were made to lead to the target, deepest first. They go again if they stay empty.
struct MadeFolders(Vec<PathBuf>);

impl NewFolder {
    /// The target may exist, and hold other files.
    pub fn create(target: &Path) -> io::Result<Self> {
        let target: PathBuf = Path::new(".").join(target).components().collect();
        let home = match target.parent() {
            Some(parent) if !target.exists() => parent,
            _ => &target,
        };
        let missing = home.ancestors().take_while(|folder| !folder.exists());
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        fs::create_dir_all(home)?;

        let hidden = tempfile::Builder::new().prefix(HIDDEN_PREFIX).tempdir_in(home)?;
        let draft = hidden.path().join("new");
        fs::create_dir(&draft)?;
        Ok(Self { target, draft, _hidden: hidden, _made: made })
    }

    /// The folder to fill.
    pub fn path(&self) -> &Path {
        &self.draft
    }

    /// A new target appears in one step. One that exists gets each file in one step, in place of any of
    /// the same name.
    pub fn finish(self) -> io::Result<()> {
        if !self.target.exists() {
            return fs::rename(&self.draft, &self.target);
        }
        for entry in WalkDir::new(&self.draft).min_depth(1).sort_by_file_name() {
            let entry = entry?;
            let name = entry.path().strip_prefix(&self.draft).map_err(io::Error::other)?;
            if entry.file_type().is_dir() {
                fs::create_dir_all(self.target.join(name))?;
            } else {
                fs::rename(entry.path(), self.target.join(name))?;
            }
        }
        Ok(())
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
