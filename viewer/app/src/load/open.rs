//! The first look at a recording or a video: as little as the first frame needs.

use std::path::Path;

use anyhow::anyhow;
use botscope_diagnose::Settings;
use botscope_edit::{EditList, Part};
use botscope_render::Scene;
use botscope_store::{FileKind, Location, Loss, Recording};
use botscope_trace::Reader;
use botscope_ui::Reporter;
use botscope_video::{Alignment, Video};

use super::saved::{Saved, Saver};

/// A larger table is taken for a trace, and is not read whole in search of ranges.
const MOST_BYTES_OF_RANGES: u64 = 1 << 20;

/// How far the first frame in play is looked for. A server's frames have to be fetched.
const SECONDS_SEARCHED: f64 = 300.0;
const REMOTE_SECONDS_SEARCHED: f64 = 30.0;

/// What the window opens on.
#[derive(Clone, Debug)]
pub struct Launch {
    pub location: Location,
    /// An incident's id, or its number counted from 1.
    pub incident: Option<String>,
    pub other: Option<Other>,
}

/// A second run of the same scenario, to show as ghosts.
#[derive(Clone, Debug)]
pub struct Other {
    pub location: Location,
    /// Whether it was played before the change.
    pub is_earlier: bool,
}

impl Launch {
    pub fn at(location: Location) -> Self {
        Self { location, incident: None, other: None }
    }
}

pub struct Trace {
    pub recording: Recording,
    pub settings: Settings,
    pub scene: Scene,
    /// Seconds from the first frame to the first that is not of loading or a menu.
    pub first_in_play: f64,
}

pub struct Opened {
    pub location: Location,
    /// A bare video has none.
    pub trace: Option<Trace>,
    pub video: Option<Video>,
    /// Where another recorder's video lies, if this is a recording that can be told otherwise.
    pub attached: Option<Alignment>,
    pub saver: Saver,
    pub saved: Saved,
    /// What is wrong, but does not stop the rest from being shown.
    pub warnings: Vec<String>,
}

pub enum Found {
    Document(Box<Opened>),
    /// A folder or a server to choose from.
    Listing(Location),
    /// From LosslessCut, for whatever is open.
    Ranges {
        parts: Vec<Part>,
        warnings: Vec<String>,
    },
}

pub enum News {
    /// From 0 to 1.
    Imported(f32),
    Ended(anyhow::Result<Found>),
}

pub fn find(location: Location, reporter: &Reporter<News>) -> anyhow::Result<Found> {
    let location = location.resolved();
    if location.is_collection() {
        return Ok(Found::Listing(location));
    }
    if let Some(file) = location.bare_video() {
        return Ok(Found::Document(open_video(file)?.into()));
    }
    let mut progress = |done: f64| {
        reporter.tell(News::Imported(done as f32));
        reporter.is_wanted()
    };
    match (Recording::open_to_keep(&location, botscope_api::connect, &mut progress), location.path()) {
        (Ok(recording), _) => Ok(Found::Document(open_recording(location, recording)?.into())),
        (Err(not_a_trace), Some(file)) if may_hold_ranges(file) => match EditList::load_with_warnings(file) {
            Ok((list, warnings)) => Ok(Found::Ranges { parts: list.parts, warnings }),
            Err(error) => Err(anyhow!("As a trace, {not_a_trace}\nAs ranges, {error}")),
        },
        (Err(error), _) => Err(error.into()),
    }
}

fn may_hold_ranges(file: &Path) -> bool {
    let is_small = file.metadata().is_ok_and(|file| file.len() <= MOST_BYTES_OF_RANGES);
    is_small && FileKind::of(file) == Some(FileKind::Table)
}

fn open_video(file: &Path) -> anyhow::Result<Opened> {
    let video = Some(Video::of_file(file)?);
    let (mut saver, mut warnings) = (Saver::beside(file), Vec::new());
    let saved = saver.load(&mut warnings)?;
    let location = Location::Path(file.to_owned());
    Ok(Opened { location, trace: None, video, attached: None, saver, saved, warnings })
}

fn open_recording(location: Location, recording: Recording) -> anyhow::Result<Opened> {
    let mut warnings = warnings_of(&recording);
    let mut video = None;
    // A session's video comes later, because its server may take a while to prepare it.
    if !recording.is_session() {
        match recording.video() {
            Ok(found) => video = found,
            Err(error) => warnings.push(format!("The video cannot be shown: {error}")),
        }
    }
    let is_attached = recording.folder().is_some_and(botscope_video::has_attached);
    let attached = video.as_ref().filter(|_| is_attached).map(Video::alignment);

    let reader = recording.reader();
    let searched = if recording.is_session() { REMOTE_SECONDS_SEARCHED } else { SECONDS_SEARCHED };
    let first_in_play = first_in_play(reader, searched).unwrap_or(0.0);
    let scene = Scene::new(reader.header().clone(), reader.frame_at(first_in_play)?.as_deref());
    let mut saver = Saver::of(&recording);
    let saved = saver.load(&mut warnings)?;
    let trace = Some(Trace { settings: recording.settings()?, recording, scene, first_in_play });
    Ok(Opened { location, trace, video, attached, saver, saved, warnings })
}

fn first_in_play(reader: &Reader, searched: f64) -> Option<f64> {
    let origin = reader.extent()?.first_time;
    let mut frames =
        reader.frames(..).map_while(Result::ok).take_while(|frame| frame.time - origin < searched);
    frames.find(|frame| frame.is_play()).map(|frame| frame.time - origin)
}

/// The top bar says that a recording is unfinished, and the timeline shows each gap.
fn warnings_of(recording: &Recording) -> Vec<String> {
    let (mut warnings, losses) = (recording.import_warnings().to_vec(), recording.losses());
    if losses.contains(&Loss::Level) {
        warnings.push("The header is damaged, so the level's geometry and navmesh are lost.".to_owned());
    }
    let is_damage = |loss: &&Loss| matches!(loss, Loss::Frames(gap) if &*gap.reason == "damaged");
    let damaged = losses.iter().filter(is_damage).count();
    if damaged > 0 {
        warnings.push(format!("The trace is damaged. The timeline hatches what is lost (gaps: {damaged})."));
    }
    warnings
}
