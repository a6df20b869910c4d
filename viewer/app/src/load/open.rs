//! The first look at a recording or a video: as little as the first frame needs.

use std::path::Path;

use anyhow::anyhow;
use botscope_edit::{EditList, Part};
use botscope_render::Scene;
use botscope_trace::Reader;
use botscope_ui::Reporter;
use botscope_video::{Alignment, Video};

use super::file_kind::FileKind;
use super::import;
use super::place::Place;
use super::saved::{Saved, Store};

/// A larger table is taken for a trace, and is not read whole in search of ranges.
const MOST_BYTES_OF_RANGES: u64 = 1 << 20;

pub struct Opened {
    pub place: Place,
    pub trace: Option<(Reader, Scene)>,
    pub video: Option<Video>,
    /// Where another recorder's video lies, if this is a recording that can be told otherwise.
    pub attached: Option<Alignment>,
    pub store: Store,
    pub saved: Saved,
    /// What is wrong, but does not stop the rest from being shown.
    pub warnings: Vec<String>,
}

pub enum Found {
    Document(Box<Opened>),
    /// A folder or a server to choose from.
    Listing(Place),
    /// From LosslessCut, for whatever is open.
    Ranges(Vec<Part>),
}

pub enum News {
    /// From 0 to 1.
    Imported(f32),
    Ended(anyhow::Result<Found>),
}

pub fn find(place: Place, reporter: &Reporter<News>) -> anyhow::Result<Found> {
    let mut warnings = Vec::new();
    let mut progress = |done: f64| {
        reporter.tell(News::Imported(done as f32));
        reporter.is_wanted()
    };
    let place = match place.resolved() {
        place if place.is_for_browsing() => return Ok(Found::Listing(place)),
        Place::Path(file) if file.is_file() && FileKind::of(&file).is_some_and(FileKind::may_be_a_trace) => {
            match import::recording_of(&file, &mut warnings, &mut progress) {
                Ok(recording) => Place::Path(recording),
                Err(not_a_trace) => return ranges(&file, not_a_trace).map(Found::Ranges),
            }
        }
        place => place,
    };
    Ok(Found::Document(open(place, warnings)?.into()))
}

fn ranges(file: &Path, not_a_trace: anyhow::Error) -> anyhow::Result<Vec<Part>> {
    let is_small = file.metadata().is_ok_and(|file| file.len() <= MOST_BYTES_OF_RANGES);
    if !is_small || FileKind::of(file) != Some(FileKind::Table) {
        return Err(not_a_trace);
    }
    let list = EditList::load(file);
    Ok(list.map_err(|error| anyhow!("As a trace, {not_a_trace:#}\nAs ranges, {error}"))?.parts)
}

fn open(place: Place, mut warnings: Vec<String>) -> anyhow::Result<Opened> {
    let source = place.open()?;
    warnings.extend(source.video_fault.map(|fault| format!("The video cannot be shown: {fault}")));
    let mut trace = None;
    if let Some(reader) = source.reader {
        if reader.level_lost() {
            warnings.push("The header is damaged, so the level's geometry and navmesh are lost.".to_owned());
        }
        let damaged = reader.gaps().iter().filter(|gap| &*gap.reason == "damaged").count();
        if damaged > 0 {
            warnings
                .push(format!("The trace is damaged. The timeline hatches what is lost (gaps: {damaged})."));
        }
        let scene = Scene::new(reader.header().clone(), reader.frame_at(0.0)?.as_deref());
        trace = Some((reader, scene));
    }
    let is_attached = place.folder().is_some_and(botscope_video::has_attached);
    let attached = source.video.as_ref().filter(|_| is_attached).map(Video::alignment);
    let mut store = Store::of(&place, trace.as_ref().map(|(reader, _)| reader))?;
    let saved = store.load(&mut warnings);
    Ok(Opened { place, trace, video: source.video, attached, store, saved, warnings })
}
