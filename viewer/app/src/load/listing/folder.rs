//! A folder's recordings, videos and folders, as rows to choose from.

use std::path::Path;
use std::time::{Duration, Instant};

use botscope_edit::format_time;
use botscope_store::{FileKind, Location, Recording, is_recording, offline};
use botscope_trace::TRACE_FILE;

use super::item::{Item, Kind, Listing, to_the_minute};

/// In a folder with more recordings than can be opened in this time, the rest show only their size.
const DESCRIBING: Duration = Duration::from_millis(500);

pub fn list(folder: &Path, filter: &str) -> anyhow::Result<Listing> {
    let (mut items, started) = (Vec::new(), Instant::now());
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let (kind, file) = match path.is_dir() {
            _ if name.starts_with('.') || !name.to_lowercase().contains(&filter.trim().to_lowercase()) => {
                continue;
            }
            true if is_recording(&path) => (Kind::Recording, Some(path.join(TRACE_FILE))),
            true => (Kind::Folder, None),
            false => match FileKind::of(&path) {
                Some(FileKind::TraceLines) => (Kind::Recording, Some(path.clone())),
                Some(FileKind::Video) => (Kind::Video, Some(path.clone())),
                Some(FileKind::Table) => (Kind::Table, Some(path.clone())),
                _ => continue,
            },
        };
        let told = (path.is_dir() && started.elapsed() < DESCRIBING).then(|| describe(&path)).flatten();
        let size = || match file?.metadata().ok()?.len() {
            bytes @ ..=999_000 => Some(format!("{} kB", bytes.div_ceil(1000))),
            bytes => Some(format!("{:.1} MB", bytes as f64 / 1e6)),
        };
        let detail = told.or_else(size).unwrap_or_default();
        items.push(Item { kind, name, incidents: String::new(), detail, location: Location::Path(path) });
    }
    items.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
    Ok(Listing { items, is_cut_short: false })
}

fn describe(folder: &Path) -> Option<String> {
    let recording = Recording::open(&Location::Path(folder.to_owned()), offline).ok()?;
    let reader = recording.reader();
    let header = reader.header();
    let facts = [
        header.level.as_deref().map(str::to_owned),
        header.seed.map(|seed| format!("seed {seed}")),
        reader.extent().map(|extent| format_time((extent.last_time - extent.first_time).round())),
        header.date.as_deref().map(to_the_minute),
    ];
    Some(Vec::from_iter(facts.into_iter().flatten()).join("  ·  "))
}
