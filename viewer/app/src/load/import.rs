//! A file of trace lines or CSV, turned into a recording beside it so that it can be scrubbed.

use std::fs::{self, File};
use std::io::Seek;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use botscope_convert::{Import, Options};
use botscope_trace::{Header, TRACE_FILE, Writer};
use botscope_video::Progress;

const FRAMES_BETWEEN_REPORTS: usize = 1000;

/// The recording's folder. One that was made since the file last changed is used again, with its
/// edits and notes, and an older one is left alone.
pub fn recording_of(file: &Path, warnings: &mut Vec<String>, progress: Progress) -> anyhow::Result<PathBuf> {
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
    import(file, &folder, warnings, progress)?;
    Ok(folder)
}

/// All of it, or nothing.
fn import(file: &Path, folder: &Path, warnings: &mut Vec<String>, progress: Progress) -> anyhow::Result<()> {
    let name = file.display().to_string();
    let input = File::open(file).with_context(|| name.clone())?;
    let bytes = input.metadata()?.len();
    let mut import = Import::open(&name, &input, &Options::default())?;
    let unwritable =
        || format!("cannot write {}: use `botscope import` to choose a folder", folder.display());
    let stage = tempfile::Builder::new().prefix(".botscope-").tempdir_in(folder.with_file_name("."));
    let stage = stage.with_context(unwritable)?;
    let staged = stage.path().join("new");
    let mut writer = Writer::create(&staged, Header::clone(import.header()))?;
    for (count, frame) in (1..).zip(&mut import) {
        writer.write(frame?)?;
        if count % FRAMES_BETWEEN_REPORTS == 0 {
            ensure!(progress((&input).stream_position()? as f64 / bytes as f64), "cancelled");
        }
    }
    import.finish(writer)?;
    warnings.extend(import.take_warnings());
    fs::rename(staged, folder).with_context(unwritable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_import_reports_as_it_goes_and_leaves_nothing_when_cancelled() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("run.jsonl");
        let rows =
            (0..9000).map(|n| format!("{{\"frame\":{n},\"bots\":[{{\"id\":7,\"pos\":[{n},0,0]}}]}}\n"));
        fs::write(&file, format!("{{\"botscope\":1,\"tick_hz\":60}}\n{}", String::from_iter(rows))).unwrap();

        assert!(recording_of(&file, &mut Vec::new(), &mut |done| done < 0.5).is_err());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

        let mut reports = Vec::new();
        let mut note = |done| {
            reports.push(done);
            true
        };
        assert!(recording_of(&file, &mut Vec::new(), &mut note).unwrap().join(TRACE_FILE).exists());
        assert!(reports.is_sorted() && reports[0] < 0.5 && reports.last() == Some(&1.0), "{reports:?}");
    }
}
