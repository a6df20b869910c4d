//! The diagnosed runs that a list of `REC`s stands for.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use botscope_diagnose::{Logic, Run, Settings, Survey, diagnose};
use botscope_trace::{Reader, TRACE_FILE};
use rayon::prelude::*;

use crate::{progress, source::Source};

pub struct Subject {
    pub run: Run,
    pub logic: Vec<Logic>,
    /// A run from a summary has none.
    pub reader: Option<Reader>,
}

/// A source may also be a soak's summary or folder, or a folder of recordings.
pub fn load(sources: &[Source], settings: &Settings) -> Result<Vec<Subject>> {
    let (mut subjects, mut recordings) = (Vec::new(), Vec::new());
    for source in sources {
        match source {
            Source::Folder(path) if is_summary(path) => {
                subjects.extend(Survey::load(path)?.runs.into_iter().map(|run| Subject {
                    run,
                    logic: Vec::new(),
                    reader: None,
                }));
            }
            Source::Folder(path) => {
                recordings.extend(recordings_in(path).unwrap_or_else(|| vec![source.clone()]))
            }
            Source::Session(_) => recordings.push(source.clone()),
        }
    }
    let bar = progress::bar(recordings.len() as u64, "diagnosing");
    let keeps_readers = recordings.len() == 1;
    let diagnosed = recordings.par_iter().map(|source| {
        let reader = source.reader()?;
        let report = diagnose(&reader, settings).with_context(|| format!("cannot diagnose {source}"))?;
        bar.inc(1);
        let run = Run::new(source.to_string(), reader.header(), &report);
        Ok(Subject { run, logic: report.logic, reader: keeps_readers.then_some(reader) })
    });
    subjects.extend(diagnosed.collect::<Result<Vec<_>>>()?);
    Ok(subjects)
}

fn is_summary(path: &Path) -> bool {
    let is_soak = path.join("summary.json").is_file() && !path.join(TRACE_FILE).exists();
    is_soak || (!path.is_dir() && path.extension().is_some_and(|extension| extension == "json"))
}

fn recordings_in(folder: &Path) -> Option<Vec<Source>> {
    let entries = fs::read_dir(folder).ok().filter(|_| !folder.join(TRACE_FILE).exists())?;
    let mut found: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.join(TRACE_FILE).exists()).collect();
    found.sort();
    (!found.is_empty()).then(|| found.into_iter().map(Source::Folder).collect())
}
