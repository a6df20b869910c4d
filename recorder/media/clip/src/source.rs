//! What clips are cut from, and how a caller supplies it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use botscope_diagnose::{Incident, find_incident};
use botscope_render::{Camera, Projector, Scene};
use botscope_store::{Connect, Location, Recording};
use botscope_trace::{BotId, Frame, Reader};
use botscope_video::Video;
use egui::{Pos2, Rect, vec2};

use crate::{Error, Result, SourceError};

/// Turns the names in an edit list into what they stand for. A clip opens nothing by itself, so a
/// server decides what its users can reach.
pub trait Sources {
    fn open(&self, name: &str) -> Result<Source, SourceError>;

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        Err(format!("there is no music called {name:?} here").into())
    }
}

/// Names are what a user would type: paths of recordings, traces, videos and music, and sessions' URLs.
pub struct Anywhere(pub Connect);

impl Sources for Anywhere {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        let location = Location::new(name);
        match location.bare_video() {
            Some(file) => Ok(Source::of_video(file)?),
            None => Ok(Source::of_recording(Recording::open(&location, self.0)?)),
        }
    }

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        Ok(name.into())
    }
}

/// A recording with or without video, or a bare video.
pub struct Source {
    pub(crate) recording: Option<Recording>,
    pub(crate) video: Option<Video>,
    /// Why a recording's video cannot be read. Its trace may still be of use.
    pub(crate) video_fault: Option<String>,
    /// The files and folders that an export must leave alone.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) name: String,
    incidents: Option<Vec<Incident>>,
    scene: Option<Scene>,
}

impl Source {
    pub fn of_recording(recording: Recording) -> Self {
        let mut source = Self::reading(recording.paths());
        match recording.video() {
            Ok(video) => source.video = video,
            Err(error) => source.video_fault = Some(error.to_string()),
        }
        Self { recording: Some(recording), ..source }
    }

    fn of_video(file: &Path) -> Result<Self> {
        Ok(Self { video: Some(Video::of_file(file)?), ..Self::reading(vec![file.to_owned()]) })
    }

    /// Spares diagnosing the recording again.
    pub fn with_incidents(self, incidents: Vec<Incident>) -> Self {
        Self { incidents: Some(incidents), ..self }
    }

    fn reading(paths: Vec<PathBuf>) -> Self {
        let name = String::new();
        Self { recording: None, video: None, video_fault: None, paths, name, incidents: None, scene: None }
    }

    /// Without its folder or server.
    pub(crate) fn short_name(&self) -> String {
        Location::new(&self.name).short_name()
    }

    pub(crate) fn reader(&self) -> Option<&Reader> {
        self.recording.as_ref().map(Recording::reader)
    }

    /// From the start of its first frame to the end of its last, on the clock that its trace and
    /// its video share. `None` before the first frame.
    pub fn span(&self) -> Option<Range<f64>> {
        match (self.reader(), &self.video) {
            (Some(reader), _) => {
                let extent = reader.extent()?;
                Some(extent.first_time..extent.last_time + 1.0 / reader.header().tick_hz)
            }
            (None, video) => video.as_ref().map(Video::span),
        }
    }

    /// The recording, which `need` cannot do without.
    pub(crate) fn recording_for(&self, need: &str) -> Result<&Recording> {
        let bare = || Error::Invalid(format!("{} is a bare video, and {need} needs a recording", self.name));
        self.recording.as_ref().ok_or_else(bare)
    }

    pub(crate) fn trace(&self, need: &str) -> Result<&Reader> {
        self.recording_for(need).map(Recording::reader)
    }

    /// Whether another recorder's video covers the time `seconds` after the first frame.
    pub(crate) fn has_attached_video_at(&self, seconds: f64) -> Result<bool> {
        let (Some(recording), Some(video), Some(span)) = (&self.recording, &self.video, self.span()) else {
            return Ok(false);
        };
        Ok(video.span().contains(&(span.start + seconds)) && recording.has_attached_video()?)
    }

    /// Whether the game recorded its own camera, `seconds` after the first frame.
    pub(crate) fn has_camera_at(&self, seconds: f64) -> Result<bool> {
        let frame = self.trace("a camera")?.frame_at(seconds)?;
        Ok(frame.is_some_and(|frame| Camera::recorded(&frame).is_some()))
    }

    /// Whether a bot is in view of the game's camera and its video, `seconds` after the first frame.
    pub(crate) fn films(&self, bot: BotId, seconds: f64) -> Result<bool> {
        let frame = self.trace("a camera")?.frame_at(seconds)?;
        let is_in_view = |(frame, video): (Arc<Frame>, &Video)| {
            let size = vec2(video.size().width as f32, video.size().height as f32);
            let projector = Projector::new(&Camera::recorded(&frame)?, Rect::from_min_size(Pos2::ZERO, size));
            projector.project(frame.bot(bot)?.pos.into())
        };
        Ok(frame.zip(self.video.as_ref()).and_then(is_in_view).is_some())
    }

    /// Whether the game's camera is known, and misses an incident's bot at its start, middle and end.
    pub(crate) fn looks_away_from(&self, incident: &Incident) -> Result<bool> {
        let (start, end) = (incident.start_seconds, incident.end_seconds);
        for seconds in [start, f64::midpoint(start, end), end] {
            if !self.has_camera_at(seconds)? || self.films(incident.bot_id, seconds)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(crate) fn scene(&mut self) -> Result<Scene> {
        if let Some(scene) = &self.scene {
            return Ok(scene.clone());
        }
        let reader = self.trace("drawing")?;
        let scene = Scene::new(reader.header().clone(), reader.frame_at(0.0)?.as_deref());
        Ok(self.scene.insert(scene).clone())
    }

    pub(crate) fn incidents(&mut self) -> Result<&[Incident]> {
        if self.incidents.is_none() {
            self.incidents = Some(self.recording_for("an incident")?.incidents()?);
        }
        Ok(self.incidents.as_deref().unwrap_or_default())
    }

    pub(crate) fn incident(&mut self, wanted: &str) -> Result<Incident> {
        let tick_hz = self.trace("an incident")?.header().tick_hz;
        let found = find_incident(self.incidents()?, wanted, tick_hz).cloned();
        found.map_err(|lack| Error::Invalid(format!("{} {lack}", self.name)))
    }

    /// A bot by its name or id, on the roster or in the frame at any of `times`.
    pub(crate) fn bot(&self, wanted: &str, times: impl Iterator<Item = f64>) -> Result<BotId> {
        let reader = self.trace("a camera on a bot")?;
        let mut known: Vec<_> = reader.header().bots.iter().map(|bot| (bot.id, bot.name.clone())).collect();
        let find = |known: &[(BotId, botscope_trace::Text)]| {
            let named = known.iter().find(|(_, name)| **name == *wanted);
            named
                .or_else(|| known.iter().find(|(id, _)| wanted.trim_start_matches('#').parse() == Ok(id.0)))
                .map(|(id, _)| *id)
        };
        for time in times {
            if find(&known).is_some() {
                break;
            }
            let frame = reader.frame_at(time)?;
            let bots = frame.iter().flat_map(|frame| &frame.bots);
            known.extend(bots.map(|bot| (bot.id, bot.info.name.clone())));
            known.sort();
            known.dedup();
        }
        find(&known).ok_or_else(|| {
            let names = Vec::from_iter(known.iter().take(24).map(|(_, name)| &**name)).join(", ");
            Error::Invalid(format!("{} has no bot {wanted:?}: it has {names}", self.name))
        })
    }
}
