use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use botscope_platform::{check_name, is_stream, real_path, rename};
use tempfile::TempPath;

use crate::HIDDEN_PREFIX;

/// Makes or replaces a file in one step, as [`NewFile`] does.
pub fn write(target: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = NewFile::create(target)?;
    file.write_all(contents.as_ref())?;
    file.finish()
}

/// A file that is being written. Dropped without [`finish`](Self::finish), it leaves nothing.
///
/// A file that it replaces keeps its permissions, and a link keeps leading to it.
pub struct NewFile {
    file: File,
    /// A pipe or a device has none: it cannot be replaced, and is written to as it is.
    draft: Option<TempPath>,
    target: PathBuf,
}

impl NewFile {
    /// Also makes the folders that lead to it.
    pub fn create(target: &Path) -> io::Result<Self> {
        if is_stream(target) || target.is_dir() {
            let file = File::options().write(true).open(target)?;
            return Ok(Self { file, draft: None, target: target.to_owned() });
        }
        check_name(target)?;
        let target = real_path(target).unwrap_or_else(|_| target.to_owned());
        let folder = target.with_file_name(".");
        fs::create_dir_all(target.with_file_name(""))?;
        // Made as any other file is, where a plain temporary one would be private to its owner.
        let draft =
            tempfile::Builder::new().prefix(HIDDEN_PREFIX).make_in(folder, |path| File::create_new(path))?;
        let (file, draft) = draft.into_parts();
        if let Ok(old) = target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, draft: Some(draft), target })
    }

    /// Waits for the disk, and gives the file its name.
    pub fn finish(self) -> io::Result<()> {
        let Some(mut draft) = self.draft else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        rename(&draft, &self.target)?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
