use std::path::{Path, PathBuf};

use botscope_trace::Reader;
use botscope_video::{Pair, PicturePlace, Video};

use crate::{Error, Result};

/// Another recorder's video of the match that is imported.
pub struct AttachedVideo {
    file: PathBuf,
    pairs: Vec<Pair>,
}

impl AttachedVideo {
    /// Fails now if it cannot be read, and not after the import. With no `pairs`, it starts with the trace.
    pub fn open(file: &Path, pairs: &[Pair]) -> Result<Self> {
        Video::of_file(file)?;
        Ok(Self { file: file.to_owned(), pairs: pairs.to_vec() })
    }

    pub(super) fn attach_to(&self, recording: &Path) -> Result<()> {
        let reader = Reader::open(recording)?;
        let Some(extent) = reader.extent() else {
            return Err(Error::Invalid("the trace has no frames to line the video up with".to_owned()));
        };
        let together = [Pair { picture: PicturePlace::Number(0), frame: extent.first_frame.0 }];
        let pairs = if self.pairs.is_empty() { &together } else { &self.pairs[..] };
        let time_of = |number: u64| {
            // A trace that skips frames still says when each was.
            let frame = reader.frame(number).ok()?.filter(|_| number <= extent.last_frame.0)?;
            Some(frame.time + (number - frame.number.0) as f64 / reader.header().tick_hz)
        };
        botscope_video::attach(recording, &self.file, pairs, time_of)?;
        Ok(())
    }
}
