//! The small files that people write by hand, as any editor saves them.

use std::{fs::File, io::Read, path::Path};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::DeserializeOwned;

use crate::Error;

/// The newest `version` of these files. A file without one has version 1.
pub(crate) const VERSION: i64 = 1;

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    parse(&read_text(path)?, path)
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, Error> {
    let mut table = toml::de::DeTable::parse(text).map_err(|cause| Error::in_file(path, cause))?;
    if let Some(version) = table.get_mut().remove("version") {
        let version = &text[version.span()];
        if version.parse() != Ok(VERSION) {
            let cause = format!("it has version {version}, and this Botscope reads version {VERSION}");
            return Err(Error::in_file(path, cause));
        }
    }
    T::deserialize(toml::Deserializer::from(table)).map_err(|mut cause| {
        cause.set_input(Some(text));
        Error::in_file(path, cause)
    })
}

/// UTF-8, or whatever a byte order mark says, with any kind of line end.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| {
            DecodeReaderBytesBuilder::new().strip_bom(true).build(file).read_to_string(&mut text)
        })
        .map_err(|cause| Error::in_file(path, cause))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
