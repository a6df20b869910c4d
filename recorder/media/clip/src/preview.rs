//! Looking at a clip before it is exported.

use botscope_video::{Cue, Picture, Size};

use crate::timeline::Timeline;
use crate::{Clip, Result};

/// A clip's pictures and sound on demand, as an export would make them.
pub struct Preview {
    clip: Clip,
    timeline: Timeline,
}

impl Clip {
    /// The clip with its parts joined, to look at before it is exported. Pictures fit in `room`.
    pub fn preview(mut self, room: Size) -> Preview {
        self.painter.forget_takes();
        let mut timeline = self.timeline(0..self.parts.len(), self.usual_format());
        timeline.size = timeline.size.fitted_in(room);
        Preview { clip: self, timeline }
    }
}

impl Preview {
    pub fn seconds(&self) -> f64 {
        self.timeline.length()
    }

    /// What is heard in it.
    pub fn cues(&self) -> Vec<Cue> {
        self.clip.cues(&self.timeline)
    }

    pub fn picture_at(&mut self, seconds: f64) -> Result<Picture> {
        self.clip.painter.picture(
            &self.clip.parts,
            &self.timeline,
            seconds.clamp(0.0, self.timeline.length()),
        )
    }
}
