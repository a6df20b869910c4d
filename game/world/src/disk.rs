//! Reading what any editor wrote, and saving without ever leaving half a file.

use std::io::{Read, Write};
use std::path::Path;

use crate::LevelError;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, LevelError> {
    std::fs::read(path).map_err(|source| LevelError::Read { path: path.into(), source })
}

/// Accepts byte-order marks, UTF-16 and every line ending.
pub(crate) fn read_text(path: &Path) -> Result<String, LevelError> {
    decode(&read(path)?, path)
}

/// The text of a file that has been read.
pub(crate) fn decode(content: &[u8], path: &Path) -> Result<String, LevelError> {
    let mut bytes = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(content)
        .read_to_end(&mut bytes)
        .map_err(|source| LevelError::Read { path: path.into(), source })?;
    match std::str::from_utf8(&bytes) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")),
        Err(error) => {
            let line = line_at(&bytes, error.valid_up_to());
            Err(LevelError::line(path, line, "this is not UTF-8 text; save the file as UTF-8"))
        }
    }
}

/// The line, counted from 1, that holds a byte.
pub(crate) fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), LevelError> {
    // A link keeps leading to the file.
    let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut draft = target.as_os_str().to_owned();
    draft.push(format!(".{}.partial", std::process::id()));
    let write = || {
        // Renaming over a device or a pipe would replace it.
        if path.exists() && !path.is_file() {
            return std::fs::write(path, bytes);
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(bytes)?;
        if let Ok(old) = target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        std::fs::rename(&draft, &target)
    };
    write().map_err(|source| {
        // The draft may never have been made, and the first error is the one to report.
        let _ = std::fs::remove_file(&draft);
        LevelError::Write { path: path.into(), source }
    })
}
