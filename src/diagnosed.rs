//! The diagnosed runs that a list of `REC`s stands for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use botscope_diagnose::{Coverage, Logic, Run, Settings, SettingsFile, Survey, diagnose};
use botscope_store::{Importer, Input, Location, Loss, is_recording, settings};
use botscope_trace::Reader;
use rayon::prelude::*;

use crate::{open, progress, words};

pub struct Diagnosed {
    pub run: Run,
    pub logic: Vec<Logic>,
    /// A summary has none.
    pub coverage: Option<Coverage>,
    /// Only a recording that was named alone has one.
    pub reader: Option<Reader>,
    /// Those that it was diagnosed with. A summary does not say.
    pub settings: Option<Settings>,
    /// Where a recording on disk keeps them.
    settings_path: Option<PathBuf>,
}

/// A location may also be a soak's summary or folder, what `why --json` wrote, or a folder of recordings.
/// Each recording is diagnosed with its own settings, unless others are `given`.
pub fn load(locations: &[Location], given: Option<&Settings>) -> Result<Vec<Diagnosed>> {
    let (mut all, mut recordings) = (Vec::new(), Vec::new());
    for location in locations {
        if let Some(summary) = location.path().filter(|path| is_summary(path)) {
            all.extend(Survey::load(summary)?.runs.into_iter().map(Diagnosed::earlier));
            continue;
        }
        recordings.extend(open::each_in(std::slice::from_ref(location)));
    }
    let bar = progress::bar(recordings.len() as u64, "diagnosing");
    let is_alone = recordings.len() == 1;
    let diagnosed = recordings.par_iter().map(|location| Diagnosed::now(location, given, is_alone));
    all.extend(diagnosed.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?);
    Ok(all)
}

impl Diagnosed {
    fn earlier(run: Run) -> Self {
        Self { run, logic: Vec::new(), coverage: None, reader: None, settings: None, settings_path: None }
    }

    fn now(location: &Location, given: Option<&Settings>, keeps_reader: bool) -> Result<Self> {
        let recording = open::recording(location)?;
        let settings = given.cloned().map_or_else(|| recording.settings(), Ok)?;
        let reader = recording.reader();
        let report = diagnose(reader, &settings).with_context(|| format!("cannot diagnose {location}"))?;
        Ok(Self {
            run: Run {
                flaw: Loss::flaw_of(reader),
                ..Run::new(location.to_string(), reader.header(), &report)
            },
            logic: report.logic,
            coverage: Some(report.coverage),
            reader: keeps_reader.then(|| reader.clone()),
            settings: Some(settings),
            settings_path: recording.settings_path(),
        })
    }
}

fn is_summary(path: &Path) -> bool {
    if path.is_dir() {
        return path.join("summary.json").is_file() && !is_recording(path);
    }
    // Trace lines may be called `.json` too.
    let is_a_trace = || Input::open(path).and_then(|input| Importer::new(input, &Default::default())).is_ok();
    path.extension().is_some_and(|extension| extension == "json") && !is_a_trace()
}

/// Keeps the settings with each recording on disk, and says what that has changed.
pub fn keep_settings(all: &[Diagnosed], given: &SettingsFile) {
    let mut changed = Vec::new();
    for Diagnosed { run, settings, settings_path, .. } in all {
        match settings_path.as_ref().map(|path| (path, settings::write(path, given))) {
            Some((path, Ok(true))) => changed.push(path),
            Some((_, Ok(false))) => {}
            Some((_, Err(error))) => open::warn(format!("{error}; the settings hold for this answer only")),
            None if settings.is_some() && Location::new(&run.recording).is_remote() => {
                let url = &run.recording;
                say!("These settings hold for this answer only; `curl -T FILE {url}/settings` keeps them");
            }
            None => {}
        }
    }
    if all.iter().any(|diagnosed| diagnosed.settings.is_none()) {
        open::warn("a soak's summary is not diagnosed again; name its recordings to use --settings".into());
    }
    match changed[..] {
        [] => {}
        [path] => say!(
            "Kept these settings in {}, for every later diagnosis. Delete that file to undo it",
            path.display()
        ),
        _ => say!(
            "Kept these settings with {}, for every later diagnosis. Delete each one's {} to undo it",
            words::count(changed.len(), "recording"),
            settings::FILE
        ),
    }
}
