//! Writing a recording's video while the game runs.

use std::fs;
use std::path::{Path, PathBuf};

use ffmpeg_next::Rational;

use crate::convert::Converter;
use crate::folder::{VIDEO_FOLDER, segment_name};
use crate::h264::{Encoder, Quality};
use crate::mux::Muxer;
use crate::tag::Tag;
use crate::{Error, Picture, Result, Size, rate};

pub(crate) const TICKS_A_SECOND: i32 = 90_000;
pub(crate) const QUALITY: Quality = Quality::Steady(23);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CaptureSettings {
    /// An odd side gains a pixel.
    pub size: Size,
    /// Pictures a second. More than one a frame is not possible.
    pub rate: f64,
    /// About how long each file is. One long fragmented file is slow to open.
    pub segment_seconds: f64,
    /// How far apart keyframes are, which bounds the work of a seek and of a cut.
    pub keyframe_seconds: f64,
}

impl Default for CaptureSettings {
    fn default() -> Self {
        Self { size: Size::new(1280, 720), rate: 30.0, segment_seconds: 60.0, keyframe_seconds: 1.0 / 3.0 }
    }
}

/// Picks the frames that get a picture.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pictures_a_frame: f64,
    last_slot: Option<u64>,
}

impl Pace {
    pub fn new(rate: f64, tick_hz: f64) -> Self {
        Self { pictures_a_frame: rate / tick_hz, last_slot: None }
    }

    /// Whether `frame` is the first to be offered in its picture's span of time.
    pub fn is_due(&mut self, frame: u64) -> bool {
        let slot = Some((frame as f64 * self.pictures_a_frame + 1e-6) as u64);
        let due = slot > self.last_slot;
        self.last_slot = self.last_slot.max(slot);
        due
    }
}

struct Segment {
    muxer: Muxer,
    first_frame: u64,
}

/// Encodes on the caller's thread, so a game calls it from another.
///
/// A picture's timestamp is its frame. Leaving pictures out therefore moves none of the others.
pub struct Capture {
    folder: PathBuf,
    settings: CaptureSettings,
    tick_hz: f64,
    converter: Converter,
    encoder: Encoder,
    segment: Option<Segment>,
    last_frame: Option<u64>,
    pictures: i64,
    pictures_since_key: u32,
}

impl Capture {
    pub fn create(recording: &Path, tick_hz: f64, settings: CaptureSettings) -> Result<Self> {
        if !(tick_hz > 0.0 && tick_hz <= 10_000.0) {
            return Err(Error::Invalid(format!(
                "video needs a tick rate above 0 and up to 10000, not {tick_hz}"
            )));
        }
        rate::fraction(settings.rate)?;
        let rate = rate::fraction(settings.rate.min(tick_hz))?;
        let settings = CaptureSettings { size: settings.size.even(), rate: rate.into(), ..settings };
        let encoder = Encoder::new(settings.size, rate, rate.invert(), QUALITY)?;
        let folder = recording.join(VIDEO_FOLDER);
        fs::create_dir_all(&folder).map_err(Error::file(&folder))?;
        Ok(Self {
            folder,
            settings,
            tick_hz,
            converter: Converter::default(),
            encoder,
            segment: None,
            last_frame: None,
            pictures: 0,
            pictures_since_key: 0,
        })
    }

    pub fn pace(&self) -> Pace {
        Pace::new(self.settings.rate, self.tick_hz)
    }

    /// Adds the picture of `frame`, which comes after the last one.
    pub fn push(&mut self, frame: u64, picture: &Picture) -> Result<()> {
        if let Some(last) = self.last_frame.filter(|last| frame <= *last) {
            return Err(Error::Invalid(format!(
                "the picture of frame {frame} came after that of frame {last}"
            )));
        }
        let converted = self.converter.web_frame(picture, self.settings.size)?;
        let mut segment = self.segment_for(frame)?;
        let gop = (self.settings.keyframe_seconds * self.settings.rate).round() as u32;
        let key = segment.first_frame == frame || self.pictures_since_key >= gop.max(2);
        self.pictures_since_key = if key { 1 } else { self.pictures_since_key + 1 };

        let ticks = |seconds: f64| (seconds * f64::from(TICKS_A_SECOND)).round() as i64;
        let pts = ticks((frame - segment.first_frame) as f64 / self.tick_hz);
        for packet in self.encoder.encode(converted, self.pictures, key)? {
            let length = ticks(1.0 / self.settings.rate);
            segment.muxer.write(0, packet, pts, length)?;
        }
        self.segment = Some(segment);
        self.last_frame = Some(frame);
        self.pictures += 1;
        Ok(())
    }

    /// Writes the last fragment. Dropping a capture does too, but cannot report an error.
    pub fn finish(mut self) -> Result<()> {
        self.close_segment()
    }

    fn segment_for(&mut self, frame: u64) -> Result<Segment> {
        let frames = self.settings.segment_seconds * self.tick_hz;
        let has_room = |segment: &mut Segment| ((frame - segment.first_frame) as f64) < frames;
        if let Some(segment) = self.segment.take_if(has_room) {
            return Ok(segment);
        }
        self.close_segment()?;
        let tag = Tag { tick_hz: Some(self.tick_hz), ..Tag::new(self.settings.rate) };
        let track = (self.encoder.parameters(), Rational(1, TICKS_A_SECOND));
        Ok(Segment {
            muxer: Muxer::fragmented(&self.folder.join(segment_name(frame)), track, tag)?,
            first_frame: frame,
        })
    }

    fn close_segment(&mut self) -> Result<()> {
        let segment = self.segment.take();
        segment.map_or(Ok(()), |segment| segment.muxer.finish())
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        // There is nobody to tell: `finish` is for callers who want to know.
        let _ = self.close_segment();
    }
}
