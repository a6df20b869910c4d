//! Files that appear under their names whole and all together, or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::refuse;
use crate::{Error, Result};

pub(crate) struct Staging {
    folder: PathBuf,
    /// Inside `folder`, so that a rename is all that it takes. It is removed before `made`.
    stage: Option<TempDir>,
    /// The folders that did not exist, deepest first. They go again if they stay empty.
    made: Vec<PathBuf>,
    names: Vec<PathBuf>,
    overwrite: bool,
}

impl Staging {
    /// Refuses any of `names` in `folder` that is taken, unless it may be overwritten.
    pub fn new(folder: &Path, names: Vec<PathBuf>, overwrite: bool) -> Result<Self> {
        let made = folder.ancestors().take_while(|each| *each != Path::new("") && !each.exists());
        let made = made.map(Path::to_owned).collect();
        let mut staging = Self { folder: folder.to_owned(), stage: None, made, names, overwrite };

        fs::create_dir_all(&staging.folder).map_err(Error::file(&staging.folder))?;
        staging.check_free()?;
        let stage = tempfile::Builder::new().prefix(".botscope-clip-").tempdir_in(folder.join("."));
        staging.stage = Some(stage.map_err(Error::file(&staging.folder))?);
        Ok(staging)
    }

    /// Where to write what is to become `name`.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.stage.as_ref().map_or(&*self.folder, TempDir::path).join(name)
    }

    pub fn commit(self) -> Result<()> {
        // An export takes long enough for someone else to have used a name.
        self.check_free()?;
        for name in &self.names {
            let target = self.folder.join(name);
            let folder = target.parent().unwrap_or(&self.folder);
            fs::create_dir_all(folder)
                .and_then(|()| fs::rename(self.path(name), &target))
                .map_err(Error::file(&target))?;
        }
        Ok(())
    }

    fn check_free(&self) -> Result<()> {
        for target in self.names.iter().map(|name| self.folder.join(name)) {
            match target.symlink_metadata() {
                Ok(found) if found.is_dir() => refuse!("{} is a folder", target.display()),
                Ok(_) if !self.overwrite => return Err(Error::Exists(target)),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.stage = None;
        for folder in &self.made {
            // It fails for a folder that holds the finished files, as it should.
            let _ = fs::remove_dir(folder);
        }
    }
}
