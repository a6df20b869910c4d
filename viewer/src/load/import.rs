//! A file of trace lines or CSV, turned into a recording beside it so that it can be scrubbed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use botscope_convert::{Import, Options};
use botscope_trace::{Header, TRACE_FILE, Writer};

const EXTENSIONS: [&str; 6] = ["jsonl", "ndjson", "json", "csv", "tsv", "gz"];

pub fn is_trace(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| EXTENSIONS.iter().any(|each| extension.eq_ignore_ascii_case(each)))
}

/// The recording's folder. One that was made since the file last changed is used again, with its
/// edits and notes, and an older one is left alone.
pub fn recording_of(file: &Path, warnings: &mut Vec<String>) -> anyhow::Result<PathBuf> {
    let changed = |path: &Path| path.metadata()?.modified();
    let written = changed(file).with_context(|| file.display().to_string())?;
    let mut folder = file.with_added_extension("recording");
    for number in 2.. {
        match changed(&folder.join(TRACE_FILE)) {
            Ok(made) if made >= written => return Ok(folder),
            _ if folder.exists() => folder = file.with_added_extension(format!("{number}.recording")),
            _ => break,
        }
    }
    import(file, &folder, warnings)?;
    Ok(folder)
}

/// All of it, or nothing.
fn import(file: &Path, folder: &Path, warnings: &mut Vec<String>) -> anyhow::Result<()> {
    let name = file.display().to_string();
    let input = File::open(file).with_context(|| name.clone())?;
    let mut import = Import::open(&name, input, &Options::default())?;
    let unwritable =
        || format!("cannot write {}: use `botscope import` to choose a folder", folder.display());
    let stage = tempfile::Builder::new().prefix(".botscope-").tempdir_in(folder.with_file_name("."));
    let stage = stage.with_context(unwritable)?;
    let staged = stage.path().join("new");
    let mut writer = Writer::create(&staged, Header::clone(import.header()))?;
    for frame in &mut import {
        writer.write(frame?)?;
    }
    import.finish(writer)?;
    warnings.extend(import.take_warnings());
    fs::rename(staged, folder).with_context(unwritable)
}
