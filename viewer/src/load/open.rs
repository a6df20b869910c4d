//! The first look at a recording or a video: as little as the first frame needs.

use botscope_render::Scene;
use botscope_trace::Reader;
use botscope_video::{Alignment, Video};

use super::import;
use super::place::Place;
use super::saved::{Saved, Store};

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
}

pub fn find(place: Place) -> anyhow::Result<Found> {
    let mut warnings = Vec::new();
    let place = match place.resolved() {
        place if place.is_for_browsing() => return Ok(Found::Listing(place)),
        Place::Path(file) if file.is_file() && import::is_trace(&file) => {
            Place::Path(import::recording_of(&file, &mut warnings)?)
        }
        place => place,
    };
    Ok(Found::Document(open(place, warnings)?.into()))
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
