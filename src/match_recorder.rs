use std::{path::Path, sync::Arc};

use anyhow::{Context, Result};
use botscope_clip::{Filming, Load};
use botscope_store::refuse_recording;
use botscope_trace::{Draft, Frame, Header, Pace, Recorder};
use botscope_video::CaptureSettings;

/// A recording that is being made: its trace, and its video if it has one.
pub struct MatchRecorder {
    recorder: Recorder,
    filming: Option<Filming>,
}

impl MatchRecorder {
    pub fn start(folder: &Path, header: Header, video: Option<CaptureSettings>, pace: Pace) -> Result<Self> {
        refuse_recording(folder)?;
        // The video comes first, so that a machine that cannot draw leaves no empty recording.
        let load = if pace == Pace::Headless { Load::Wait } else { Load::Drop };
        let filming = video.map(|settings| Filming::start(folder, header.clone().into(), settings, load));
        let filming = filming.transpose().context("cannot capture video (`record --no-video` needs none)")?;
        Ok(Self { recorder: Recorder::create_paced(folder, header, pace)?, filming })
    }

    /// As it was stored, with its id and date.
    pub fn header(&self) -> &Arc<Header> {
        self.recorder.header()
    }

    /// The trace takes the draft. A video needs the whole `frame` that it makes.
    pub fn add(&mut self, draft: &Draft, frame: Option<&Arc<Frame>>) -> Result<()> {
        self.recorder.record(draft)?;
        if let Some((filming, frame)) = self.filming.as_mut().zip(frame) {
            filming.push(frame.clone())?;
        }
        Ok(())
    }

    /// The video is whole by the time that the trace says that the recording is complete.
    pub fn finish(self) -> Result<()> {
        let filmed = self.filming.map(Filming::finish).transpose();
        self.recorder.finish()?;
        filmed?;
        Ok(())
    }
}
