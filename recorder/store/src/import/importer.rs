use std::path::Path;

use botscope_convert::{Import, Options};
use botscope_diagnose::SettingsFile;
use botscope_trace::{Frame, Header, Reader, Writer};

use super::{AttachedVideo, Input};
use crate::{Error, NewRecording, Result, settings};

/// An import whose header has been read. Its public fields are what the new recording gets.
pub struct Importer {
    pub header: Header,
    pub settings: Option<SettingsFile>,
    pub video: Option<AttachedVideo>,
    /// While a game is [followed](Self::follow), this sees each frame the moment that it has been read.
    pub on_arrival: Box<dyn FnMut(&Frame) + Send>,
    pub(super) frames: Import<'static>,
    share_read: Box<dyn Fn() -> f64 + Send>,
}

pub struct Imported {
    pub reader: Reader,
    /// What was left out or guessed.
    pub warnings: Vec<String>,
}

/// Sees each frame, with the share of the input that has been read. It returns whether to go on.
type Watch<'a> = &'a mut dyn FnMut(&Frame, f64) -> bool;

impl Importer {
    /// Reads the header.
    pub fn new(input: Input, options: &Options) -> Result<Self> {
        let (name, share_read) = (input.name().to_owned(), input.gauge());
        let options = Options { folder: input.folder.clone(), ..options.clone() };
        let frames = Import::open(&name, input, &options)?;
        let (header, on_arrival) = (Header::clone(frames.header()), Box::new(|_: &Frame| ()));
        Ok(Self { header, settings: None, video: None, on_arrival, frames, share_read })
    }

    /// Makes a recording of all the input, or leaves nothing.
    pub fn write_whole(self, folder: &Path, watch: Watch) -> Result<Imported> {
        self.fill(folder, watch).map_err(|error| match error {
            // The writer says that the frames so far can be read, and here they are not kept.
            Error::Trace(botscope_trace::Error::Write { cause, .. }) => Error::writing(folder)(cause),
            other => other,
        })
    }

    fn fill(mut self, folder: &Path, watch: Watch) -> Result<Imported> {
        let recording = NewRecording::create(folder)?;
        let mut writer = Writer::create(recording.path(), self.header.clone())?;
        let warnings = self.read_all(Some(&mut writer), watch)?;
        self.frames.finish(writer)?;
        settings::keep_in(recording.path(), self.settings.as_ref())?;
        if let Some(video) = &self.video {
            video.attach_to(recording.path())?;
        }
        recording.finish()?;
        Ok(Imported { reader: Reader::open(folder)?, warnings })
    }

    /// Reads all the input and writes nothing. It returns the warnings.
    pub fn check(mut self, watch: Watch) -> Result<Vec<String>> {
        self.read_all(None, watch)
    }

    fn read_all(&mut self, mut writer: Option<&mut Writer>, watch: Watch) -> Result<Vec<String>> {
        for frame in &mut self.frames {
            let frame = frame?;
            if !watch(&frame, (self.share_read)()) {
                return Err(Error::Cancelled);
            }
            if let Some(writer) = &mut writer {
                writer.write(frame)?;
            }
        }
        Ok(self.frames.take_warnings())
    }
}
