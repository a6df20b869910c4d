//! What clips are cut from, and how a caller supplies it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use botscope_diagnose::{Incident, Settings, diagnose};
use botscope_render::Scene;
use botscope_trace::{BotId, Reader, TRACE_FILE};
use botscope_video::{VIDEO_FOLDER, Video};

use crate::error::refuse;
use crate::{Error, Result, SourceError};

/// Turns the names in an edit list into what they stand for. A clip opens nothing by itself, so a
/// server decides what its users can reach.
pub trait Sources {
    fn open(&self, name: &str) -> Result<Source, SourceError>;

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        Err(format!("there is no music called {name:?} here").into())
    }
}

/// Names are paths: of recordings, videos and music.
pub struct Disk;

impl Sources for Disk {
    fn open(&self, name: &str) -> Result<Source, SourceError> {
        Ok(Source::on_disk(Path::new(name))?)
    }

    fn music(&self, name: &str) -> Result<PathBuf, SourceError> {
        Ok(name.into())
    }
}

/// A recording with or without video, or a bare video.
pub struct Source {
    pub reader: Option<Reader>,
    pub video: Option<Video>,
    /// Why a recording's video cannot be read. Its trace may still be of use.
    pub video_fault: Option<String>,
    /// The files and folders that an export must leave alone.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) name: String,
    incidents: Option<Vec<Incident>>,
    scene: Option<Scene>,
}

impl Source {
    pub fn recording(reader: Reader, video: Option<Video>) -> Self {
        Self::new(Some(reader), video)
    }

    /// A recording's folder or trace file, or a video file.
    pub fn on_disk(path: &Path) -> Result<Self> {
        let folder = match path.parent() {
            Some(folder) if path.ends_with(TRACE_FILE) => folder.join("."),
            _ if path.is_dir() => path.to_owned(),
            _ => {
                return Ok(Self {
                    paths: vec![path.to_owned()],
                    ..Self::new(None, Some(Video::of_file(path)?))
                });
            }
        };
        let mut source = Self::recording(Reader::open(&folder)?, None);
        source.paths = vec![folder.join(TRACE_FILE), folder.join(VIDEO_FOLDER)];
        match Video::of_recording(&folder) {
            Ok(video) => source.video = video,
            Err(error) => source.video_fault = Some(error.to_string()),
        }
        Ok(source)
    }

    /// Spares diagnosing the recording again.
    pub fn with_incidents(self, incidents: Vec<Incident>) -> Self {
        Self { incidents: Some(incidents), ..self }
    }

    fn new(reader: Option<Reader>, video: Option<Video>) -> Self {
        let (paths, name) = Default::default();
        Self { reader, video, video_fault: None, paths, name, incidents: None, scene: None }
    }

    /// From the start of its first frame to the end of its last, on the clock that its trace and
    /// its video share. `None` before the first frame.
    pub fn span(&self) -> Option<Range<f64>> {
        match (&self.reader, &self.video) {
            (Some(reader), _) => {
                let extent = reader.extent()?;
                Some(extent.first_time..extent.last_time + 1.0 / reader.header().tick_hz)
            }
            (None, video) => video.as_ref().map(Video::span),
        }
    }

    /// The trace, which `need` cannot do without.
    pub(crate) fn trace(&self, need: &str) -> Result<&Reader> {
        let bare = || Error::Invalid(format!("{} is a bare video, and {need} needs a recording", self.name));
        self.reader.as_ref().ok_or_else(bare)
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
            self.incidents = Some(diagnose(self.trace("an incident")?, &Settings::default())?.incidents);
        }
        Ok(self.incidents.as_deref().unwrap_or_default())
    }

    pub(crate) fn incident(&mut self, wanted: &str) -> Result<Incident> {
        let name = self.name.clone();
        let incidents = self.incidents()?;
        match crate::incidents::find(incidents, wanted) {
            Some(incident) => Ok(incident.clone()),
            None if incidents.is_empty() => refuse!("{name} has no incidents: no bot got stuck in it"),
            None => refuse!(
                "{name} has no incident {wanted:?}: give a number from 1 to {}, or an id from `botscope why`",
                incidents.len()
            ),
        }
    }

    /// A bot by its name or id, on the roster or in the frame at any of `times`.
    pub(crate) fn bot(&self, wanted: &str, times: impl Iterator<Item = f64>) -> Result<BotId> {
        let reader = self.trace("a camera on a bot")?;
        let mut known: Vec<_> = reader.header().bots.iter().map(|bot| (bot.id, bot.name.clone())).collect();
        let find = |known: &[(BotId, botscope_trace::Text)]| {
            let named = known.iter().find(|(_, name)| **name == *wanted);
            named.or_else(|| known.iter().find(|(id, _)| wanted.parse() == Ok(id.0))).map(|(id, _)| *id)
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
