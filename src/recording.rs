use std::{path::Path, sync::Arc};

use anyhow::{Context, Result};
use botscope_clip::{Filming, Load};
use botscope_trace::{Assembler, Draft, Header, Pace, Recorder};
use botscope_video::CaptureSettings;

use crate::staging;

/// A recording that is being made: its trace, and its video if it has one.
pub struct Recording {
    recorder: Recorder,
    video: Option<(Assembler, Filming)>,
}

impl Recording {
    pub fn start(folder: &Path, header: Header, video: Option<CaptureSettings>, pace: Pace) -> Result<Self> {
        staging::refuse_recording(folder)?;
        // The video comes first, so that a machine that cannot draw leaves no empty recording.
        let load = if pace == Pace::Headless { Load::Wait } else { Load::Drop };
        let shared = Arc::new(header.clone());
        let filming = video.map(|settings| Filming::start(folder, shared, settings, load)).transpose();
        let filming = filming.context("cannot capture video (--no-video records the trace alone)")?;
        let recorder = Recorder::create_paced(folder, header, pace)?;
        Ok(Self {
            video: filming.map(|filming| (Assembler::new(recorder.header().clone()), filming)),
            recorder,
        })
    }

    /// As it was stored, with its id and date.
    pub fn header(&self) -> &Arc<Header> {
        self.recorder.header()
    }

    pub fn add(&mut self, draft: &Draft) -> Result<()> {
        self.recorder.record(draft)?;
        if let Some((assembler, filming)) = &mut self.video {
            filming.push(assembler.apply(draft.to_update())?)?;
        }
        Ok(())
    }

    /// The video is whole by the time that the trace says that the recording is complete.
    pub fn finish(self) -> Result<()> {
        let filmed = self.video.map(|(_, filming)| filming.finish()).transpose();
        self.recorder.finish()?;
        filmed?;
        Ok(())
    }
}
