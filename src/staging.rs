//! Output that appears under its name only once it is whole.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use botscope_trace::TRACE_FILE;
use tempfile::TempDir;

/// A hidden folder beside the target, on the same disk, which is removed when dropped.
pub struct Staged {
    folder: TempDir,
    target: PathBuf,
}

impl Staged {
    /// For a recording, which never replaces another.
    pub fn recording(target: &Path) -> Result<Self> {
        refuse_recording(target)?;
        Self::beside(target)
    }

    fn beside(target: &Path) -> Result<Self> {
        let parent =
            target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = fs::create_dir_all(parent)
            .and_then(|()| tempfile::Builder::new().prefix(".botscope-").tempdir_in(parent));
        Ok(Self {
            folder: folder.with_context(|| format!("cannot write in {}", parent.display()))?,
            target: target.into(),
        })
    }

    /// Where to write.
    pub fn path(&self) -> PathBuf {
        self.folder.path().join("new")
    }

    /// Moves a recording into its folder, which may hold other files already.
    pub fn finish_recording(self) -> Result<()> {
        refuse_recording(&self.target)?;
        let arrive = || {
            if !self.target.exists() {
                return fs::rename(self.path(), &self.target);
            }
            fs::read_dir(self.path())?.try_for_each(|entry| {
                let entry = entry?;
                fs::rename(entry.path(), self.target.join(entry.file_name()))
            })
        };
        arrive().with_context(|| format!("cannot write {}", self.target.display()))
    }
}

/// Writes a file, which replaces an existing one only if `may_replace`.
pub fn write_file(
    target: &Path,
    may_replace: bool,
    fill: impl FnOnce(&mut fs::File) -> Result<()>,
) -> Result<()> {
    let context = || format!("cannot write {}", target.display());
    if fs::metadata(target).is_ok_and(|existing| !existing.is_file()) {
        // A pipe or a device is written to, and cannot be replaced.
        return fill(&mut fs::File::options().write(true).open(target).with_context(context)?);
    }
    ensure!(may_replace || !target.exists(), "{} exists; add --force to replace it", target.display());
    let staged = Staged::beside(target)?;
    let mut file = fs::File::create(staged.path()).with_context(context)?;
    fill(&mut file)?;
    file.flush().and_then(|()| fs::rename(staged.path(), target)).with_context(context)
}

pub fn refuse_recording(folder: &Path) -> Result<()> {
    ensure!(!folder.is_file(), "{} is a file, and a recording is a folder", folder.display());
    ensure!(!folder.join(TRACE_FILE).exists(), botscope_trace::Error::Exists(folder.into()));
    Ok(())
}
