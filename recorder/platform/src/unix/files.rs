//! Files, folders and pipes.

use std::{
    fs::{self, File},
    io,
    os::fd::AsFd,
    path::Path,
};

/// What a file's name cannot hold, besides control characters.
pub const NOT_IN_NAMES: &[char] = &['/'];

/// Whether it is a pipe or a device. It is not opened to tell.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// `None` unless standard input is a file.
pub fn stdin_length() -> Option<u64> {
    let found = File::from(io::stdin().as_fd().try_clone_to_owned().ok()?).metadata().ok()?;
    found.is_file().then_some(found.len())
}

/// Whether a file did not open because another program keeps it to itself.
pub fn is_in_use(_error: &io::Error) -> bool {
    false
}

/// Whether a write failed because the reader has gone.
pub fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Refuses a name for a new file or folder that the system would take for something else.
pub fn check_name(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Moves a file or folder in one step, in place of any file of that name.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Waits until the names in a folder would survive a power cut.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

/// What a C library means by an `errno`.
pub fn c_error(errno: i32) -> io::Error {
    io::Error::from_raw_os_error(errno)
}
