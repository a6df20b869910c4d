//! One or more files laid on a clock, read as a single run of coded pictures.

use crate::demux::{Coded, Demuxer, REORDER_DEPTH};
use crate::{Alignment, Error, Media, Result};

/// A picture's time, and whether decoding can start with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub time: f64,
    pub key: bool,
}

pub(crate) struct Playlist {
    /// In order of time, and never empty. Where there are several, they are the segments of one capture.
    files: Vec<(Media, Alignment)>,
    /// The file that is open, which is `files[index]`. Only one is, however long the video.
    pub open: Demuxer,
    index: usize,
}

impl Playlist {
    /// `first` is the first of `files`, open.
    pub fn new(first: Demuxer, files: Vec<(Media, Alignment)>) -> Self {
        Self { files, open: first, index: 0 }
    }

    pub fn alignment(&self) -> Alignment {
        self.files[0].1
    }

    /// Two times this close are the same time, given how the container rounds them.
    pub fn slack(&self) -> f64 {
        (self.open.tick / 2.0).clamp(2e-5, 5e-4) + 1e-6
    }

    pub fn seek(&mut self, time: f64) -> Result<()> {
        let time = time + self.slack();
        let after = self.files.partition_point(|(_, file)| file.start <= time);
        self.switch_to(after.saturating_sub(1))?;
        self.open.seek(self.files[self.index].1.file_time(time))
    }

    pub fn read(&mut self) -> Result<Option<Coded>> {
        loop {
            if let Some(mut coded) = self.open.read()? {
                coded.time = self.files[self.index].1.clock_time(coded.time);
                return Ok(Some(coded));
            }
            if self.index + 1 == self.files.len() {
                return Ok(None);
            }
            self.switch_to(self.index + 1)?;
        }
    }

    /// When the last picture ends. A last segment with no whole picture in it, which is what a
    /// killed game can leave, is dropped.
    pub fn end(&mut self) -> Result<f64> {
        while let Err(error) = self.switch_to(self.files.len() - 1) {
            if !matches!(error, Error::Unreadable { .. }) {
                return Err(error);
            }
            self.files.pop();
        }
        Ok(self.files[self.index].1.clock_time(self.open.end()?))
    }

    /// When the last sound ends, if that is later than the pictures' `end`.
    pub fn sound_end(&mut self, end: f64) -> Result<f64> {
        let alignment = self.files[self.index].1;
        Ok(alignment.clock_time(self.open.sound_end(alignment.file_time(end))?))
    }

    /// In order of showing: from the keyframe before `from` to a little past `to`.
    pub fn stamps(&mut self, from: f64, to: f64) -> Result<Vec<Stamp>> {
        self.seek(from)?;
        let mut stamps = Vec::new();
        let mut past_the_end = 0;
        while past_the_end <= REORDER_DEPTH
            && let Some(coded) = self.read()?
        {
            past_the_end += usize::from(coded.time > to);
            if coded.shown && coded.time >= self.alignment().start - self.slack() {
                stamps.push(Stamp { time: coded.time, key: coded.packet.is_key() });
            }
        }
        stamps.sort_by(|a, b| a.time.total_cmp(&b.time));
        stamps.dedup_by(|a, b| a.time == b.time);
        Ok(stamps)
    }

    fn switch_to(&mut self, index: usize) -> Result<()> {
        if index != self.index {
            self.open = Demuxer::open_segment(self.files[index].0.clone())?;
            self.index = index;
        }
        Ok(())
    }
}
