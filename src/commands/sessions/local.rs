//! Finding recordings on disk.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use botscope_api::SessionState;
use botscope_store::{Location, Loss, Recording, offline, recordings_in};
use rayon::prelude::*;

use super::{
    args::Args,
    row::{Row, owned},
};
use crate::{data_folder, open, progress};

/// How many folders down a recording may lie.
const DEPTH: usize = 4;

/// Those that pass the filters, newest first. One that cannot be read gets a warning.
pub fn rows(args: &Args) -> Result<Vec<Row>> {
    let mut found = Vec::new();
    for folder in &args.folders {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        found.extend(search(folder));
    }
    if args.folders.is_empty() {
        found.extend(search(Path::new(".")));
        found.extend(data_folder::root().iter().flat_map(|data| search(data)));
    }
    let mut seen = HashSet::new();
    found.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));

    let bar = progress::bar(found.len() as u64, "reading");
    let read = found.par_iter().filter_map(|folder| {
        bar.inc(1);
        row(folder, args).inspect_err(|error| bar.suspend(|| crate::open::warn(format!("{error:#}")))).ok()?
    });
    let mut rows: Vec<Row> = read.collect();
    rows.sort_by_key(|row| (Reverse(row.date), row.recording.clone()));
    Ok(rows)
}

/// Without the `./` that a search of the working folder would put before each.
fn search(folder: &Path) -> Vec<PathBuf> {
    let plain = |found: PathBuf| match found.strip_prefix(".") {
        Ok(rest) if !rest.as_os_str().is_empty() => rest.to_owned(),
        _ => found,
    };
    recordings_in(folder, DEPTH).into_iter().map(plain).collect()
}

/// `None` unless it passes the filters.
pub fn row(folder: &Path, args: &Args) -> Result<Option<Row>> {
    let recording = Recording::open(&Location::Path(folder.to_owned()), offline)?;
    let reader = recording.reader();
    let (header, last) = (reader.header(), reader.frame(u64::MAX)?);
    let mut row = Row {
        recording: folder.display().to_string(),
        id: header.id.to_string(),
        title: None,
        date: header.date.as_ref().and_then(|date| date.parse().ok()),
        game: owned(&header.game),
        level: owned(&header.level),
        build: owned(&header.build),
        seed: header.seed,
        tags: header.tags.iter().map(|tag| tag.to_string()).collect(),
        seconds: reader.extent().map_or(0.0, |extent| extent.last_time - extent.first_time),
        result: last.and_then(|frame| frame.state.result.get().map(|result| result.to_string())),
        state: if reader.is_complete() { SessionState::Complete } else { SessionState::Incomplete },
        causes: None,
    };
    let texts = [
        (&args.game, &row.game),
        (&args.level, &row.level),
        (&args.build, &row.build),
        (&args.result, &row.result),
    ];
    let passes = texts.iter().all(|(wanted, found)| wanted.is_none() || wanted == found)
        && args.seed.is_none_or(|seed| row.seed == Some(seed))
        && args.tag.as_ref().is_none_or(|tag| row.tags.contains(tag))
        && args.since.is_none_or(|since| row.date.is_some_and(|date| date >= since))
        && args.until.is_none_or(|until| row.date.is_some_and(|date| date < until));
    // The row itself says whether it has an end.
    for loss in recording.losses().iter().filter(|loss| passes && !matches!(loss, Loss::End(_))) {
        open::warn(loss.describe(recording.name()));
    }
    let Some(cause) = args.cause.as_ref().filter(|_| passes) else { return Ok(passes.then_some(row)) };

    let mut causes = BTreeMap::new();
    for incident in recording.incidents()? {
        *causes.entry(incident.cause).or_default() += 1;
    }
    row.causes = Some(causes).filter(|causes| causes.contains_key(cause));
    Ok(row.causes.is_some().then_some(row))
}
