//! What a folder or a server has to open.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;
use botscope_edit::format_time;
use botscope_store::{FileKind, Location, is_recording};
use botscope_trace::{Reader, TRACE_FILE};

use super::sessions;

/// In a folder with more recordings than can be opened in this time, the rest show only their size.
const DESCRIBING: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Session,
    Recording,
    Video,
    Table,
    Folder,
}

pub struct Item {
    pub kind: Kind,
    pub name: String,
    /// How many there are of each cause, where that is known.
    pub incidents: String,
    pub detail: String,
    pub location: Location,
}

#[derive(Default)]
pub struct Listing {
    pub items: Vec<Item>,
    /// There are more, which a narrower filter would show.
    pub is_cut_short: bool,
}

#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub location: Location,
    pub filter: String,
}

pub fn list(wanted: &Wanted) -> anyhow::Result<Listing> {
    match &wanted.location {
        Location::Path(folder) => {
            of_folder(folder, &wanted.filter).with_context(|| folder.display().to_string())
        }
        Location::Url(url) => sessions::list(url, &wanted.filter),
    }
}

fn describe(recording: &Path) -> Option<String> {
    let reader = Reader::open(recording).ok()?;
    let header = reader.header();
    let facts = [
        header.level.as_deref().map(str::to_owned),
        header.seed.map(|seed| format!("seed {seed}")),
        reader.extent().map(|extent| format_time((extent.last_time - extent.first_time).round())),
        header.date.as_deref().map(to_the_minute),
    ];
    Some(Vec::from_iter(facts.into_iter().flatten()).join("  ·  "))
}

/// From RFC 3339.
pub fn to_the_minute(date: &str) -> String {
    date.get(..16).unwrap_or(date).replace('T', " ")
}

fn of_folder(folder: &Path, filter: &str) -> anyhow::Result<Listing> {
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
