//! Edit lists on disk: TOML, or by the file's extension JSON or LosslessCut's CSV and TSV.

use std::fs;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;

use crate::{EditList, Error, Result, VERSION};

impl EditList {
    /// Reads and checks a file. Paths in it count from its folder, and come back usable from here.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_with_warnings(path).map(|(list, _)| list)
    }

    /// The same, with a sentence on each thing that its writer may not have meant.
    pub fn load_with_warnings(path: &Path) -> Result<(Self, Vec<String>)> {
        let text = read_text(path).map_err(in_file(path))?;
        let mut warnings = Vec::new();
        if text.trim().is_empty() {
            warnings.push(format!("{} is empty, so it chooses nothing", path.display()));
        }
        let list = match holds_only_ranges(path) {
            true => Self::from_lossless_cut(&text, &mut |warning| {
                warnings.push(format!("{} {warning}", path.display()))
            }),
            false => Self::parse(&text),
        };
        let mut list = list.map_err(|cause| Error::InFile { path: path.to_owned(), cause: cause.into() })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        list.change_paths(|named| folder.join(named));
        Ok((list, warnings))
    }

    /// Replaces the file in one step. Paths inside its folder are stored relative to that, so the
    /// folder can be moved.
    pub fn save(&self, path: &Path) -> Result<()> {
        let whole_path = path::absolute(path).map_err(in_file(path))?;
        let folder = whole_path.parent().unwrap_or(Path::new("/"));
        let mut list = self.clone();
        list.change_paths(|named| {
            let named = path::absolute(named).unwrap_or_else(|_| named.to_owned());
            match named.strip_prefix(folder) {
                Ok(inside) if inside == Path::new("") => PathBuf::from("."),
                // With the separator that every system reads.
                Ok(inside) => inside.to_string_lossy().replace(path::MAIN_SEPARATOR, "/").into(),
                Err(_) => named,
            }
        });
        let text = match delimiter(path) {
            Some(delimiter) => list.to_lossless_cut(delimiter)?,
            None if extension(path) == "json" => serde_json::to_string_pretty(&list).map_err(invalid)? + "\n",
            None => toml::to_string(&list).map_err(invalid)?,
        };
        botscope_whole::write(path, text).map_err(in_file(path))
    }

    /// Reads and checks TOML or JSON.
    pub fn parse(text: &str) -> Result<Self> {
        // The version comes first, because a newer list may have any shape.
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        if let Some(version) = from_text::<Versioned>(text)?.version.filter(|v| *v > VERSION) {
            return Err(Error::NewerVersion(version));
        }
        let list: Self = from_text(text)?;
        list.check().map(|()| list)
    }

    fn change_paths(&mut self, change: impl Fn(&Path) -> PathBuf) {
        let sources = self.parts.iter_mut().flat_map(|part| [&mut part.source, &mut part.beside]);
        let sources = sources.chain([&mut self.source]).flatten();
        for name in sources.chain(self.music.as_mut().map(|music| &mut music.file)) {
            if !name.contains("://") {
                *name = change(Path::new(name)).to_string_lossy().into_owned();
            }
        }
    }
}

fn from_text<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    match text.trim_start().starts_with('{') {
        true => serde_json::from_str(text).map_err(invalid),
        false => toml::from_str(text).map_err(invalid),
    }
}

/// UTF-8, or UTF-16 with its mark as Windows tools save it. Every line comes back ending in LF.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    let mut builder = DecodeReaderBytesBuilder::new();
    let mut decoder = builder.utf8_passthru(true).strip_bom(true).build(fs::File::open(path)?);
    decoder.read_to_string(&mut text).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => io::Error::other("this is not UTF-8 text: save it as UTF-8"),
        _ => error,
    })?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Whether a file of this name is LosslessCut's, which has no room for the rest of an edit list.
pub fn holds_only_ranges(path: &Path) -> bool {
    delimiter(path).is_some()
}

fn delimiter(path: &Path) -> Option<u8> {
    match extension(path).as_str() {
        "csv" => Some(b','),
        "tsv" => Some(b'\t'),
        _ => None,
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn invalid(error: impl ToString) -> Error {
    Error::Invalid(error.to_string().trim_end().to_owned())
}

fn in_file(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::File { path: path.to_owned(), cause }
}
