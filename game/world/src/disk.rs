//! Reading what any editor wrote, and saving without ever leaving half a file.

use std::io::Read;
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
    botscope_whole::write(path, bytes).map_err(|source| LevelError::Write { path: path.into(), source })
}
