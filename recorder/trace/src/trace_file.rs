use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{Error, TRACE_FILE};

/// Where blocks go. Tests put a slow or a full disk here.
pub(crate) trait Disk: Write + Send {
    /// Waits until what was written would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

impl Disk for File {
    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

/// A new recording's trace file, which is only ever appended to.
pub(crate) struct TraceFile {
    pub path: PathBuf,
    pub disk: Box<dyn Disk>,
}

impl TraceFile {
    /// Creates the folder and the file with its first bytes, unless there is a recording already.
    pub fn create(folder: &Path, start: &[u8]) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|cause| Error::Create { path: folder.to_owned(), cause })?;
        let path = folder.join(TRACE_FILE);
        let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::Exists(folder.to_owned()),
            _ => Error::Create { path: path.clone(), cause },
        })?;
        if let Err(cause) = file.write_all(start) {
            // With no header the file is of no use, and it would block the next attempt.
            drop(file);
            let _ = fs::remove_file(&path);
            return Err(Error::Create { path, cause });
        }
        Ok(Self { path, disk: Box::new(file) })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.disk.write_all(bytes).map_err(|cause| self.failure(cause))
    }

    pub fn sync(&mut self) -> Result<(), Error> {
        self.disk.sync().map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }
}
