//! Files, folders and pipes.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    os::windows::io::{AsHandle, AsRawHandle},
    path::{self, Component, Path, Prefix},
    thread,
    time::{Duration, Instant},
};

use windows_sys::Win32::{
    Foundation::{ERROR_PIPE_NOT_CONNECTED, ERROR_SHARING_VIOLATION},
    Storage::FileSystem::{FILE_TYPE_DISK, GetFileType},
};

pub const NOT_IN_NAMES: &[char] = &['/', '\\', '<', '>', ':', '"', '|', '?', '*'];

/// A virus scanner or the search index opens each new file, and lets go within this time.
const PATIENCE: Duration = Duration::from_secs(2);

/// Such as `NUL` or `\\.\pipe\game`. Even to ask a pipe for its size would take its one connection.
pub fn is_stream(path: &Path) -> bool {
    let is_device =
        |part: Component| matches!(part, Component::Prefix(it) if matches!(it.kind(), Prefix::DeviceNS(_)));
    path::absolute(path).is_ok_and(|path| path.components().any(is_device))
}

pub fn stdin_length() -> Option<u64> {
    let file = File::from(io::stdin().as_handle().try_clone_to_owned().ok()?);
    // SAFETY: the handle is open for as long as `file` is.
    let is_on_disk = unsafe { GetFileType(file.as_raw_handle()) } == FILE_TYPE_DISK;
    Some(file.metadata().ok().filter(|_| is_on_disk)?.len())
}

pub fn is_in_use(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.cast_signed())
}

pub fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
        || error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED.cast_signed())
}

/// What follows a colon would name a hidden stream of another file.
pub fn check_name(path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let fault = if is_stream(path) {
        "Windows keeps that name for a device".to_owned()
    } else if name.ends_with([' ', '.']) {
        "Windows allows no space or dot at the end of a name".to_owned()
    } else if let Some(sign) = name.matches(NOT_IN_NAMES).next() {
        format!("Windows allows no {sign} in a name")
    } else {
        return Ok(());
    };
    Err(io::Error::new(ErrorKind::InvalidFilename, fault))
}

/// Windows refuses while another program has either open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) || error.kind() == ErrorKind::PermissionDenied => {
                if started.elapsed() >= PATIENCE {
                    return Err(io::Error::new(
                        error.kind(),
                        "another program has it open, or it is read-only",
                    ));
                }
                thread::sleep(PATIENCE / 100);
            }
            done => return done,
        }
    }
}

/// NTFS keeps names in its journal, and a folder cannot be opened as a file.
pub fn sync_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// The C library's numbers are not the system's.
pub fn c_error(errno: i32) -> io::Error {
    match errno {
        2 => ErrorKind::NotFound.into(),
        13 => ErrorKind::PermissionDenied.into(),
        22 => io::Error::new(ErrorKind::InvalidInput, "Windows does not take such a name or setting"),
        27 => ErrorKind::FileTooLarge.into(),
        28 => ErrorKind::StorageFull.into(),
        _ => io::Error::other(format!("error {errno} of the C library")),
    }
}
