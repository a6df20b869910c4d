//! Writing an MP4 in one pass, copying the pictures that can be copied.
//!
//! A range of our own video is encoded again only up to its first keyframe. From there its packets
//! go into the file as they are, which costs almost nothing and loses nothing.

use std::path::Path;

use ffmpeg_next::{Packet, Rational, frame};

use crate::aac::Soundtrack;
use crate::convert::{Coding, Converter};
use crate::h264::{self, Encoder, Quality};
use crate::mux::Muxer;
use crate::playlist::Stamp;
use crate::tag::Tag;
use crate::{Alignment, Cue, Error, Picture, Result, Size, Video, rate};

/// Finer than capture, so that a picture encoded twice cannot be told from its copied neighbours.
const QUALITY: Quality = Quality::Steady(18);
const SOUND_BITS_A_SECOND: usize = 192_000;
const KEYFRAME_SECONDS: f64 = 2.0;
/// Containers that count in milliseconds put a picture up to this far from its true time.
const JITTER_SECONDS: f64 = 0.0011;

/// Told how much of a piece of work is done, from 0 to 1. Returning `false` cancels the work.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> bool;

pub(crate) fn report(progress: Progress, done: f64) -> Result<()> {
    progress(done).then_some(()).ok_or(Error::Cancelled)
}

#[derive(Clone, Debug)]
pub struct WriterSettings {
    /// An odd side gains a pixel.
    pub size: Size,
    /// The usual number of pictures a second. Each picture still has a time of its own.
    pub rate: f64,
    /// With none, the file has no sound track.
    pub cues: Vec<Cue>,
}

/// What is not for callers to choose.
pub(crate) struct Tuning {
    pub quality: Quality,
    pub sound_bits_a_second: usize,
    pub alignment: Option<Alignment>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { quality: QUALITY, sound_bits_a_second: SOUND_BITS_A_SECOND, alignment: None }
    }
}

/// One picture of an output, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// On the source's clock.
    pub source: f64,
    /// In the output.
    pub at: f64,
}

/// How many pictures went each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub copied: usize,
    pub encoded: usize,
}

pub struct Writer {
    size: Size,
    rate: f64,
    ticks_a_second: f64,
    can_copy: bool,
    /// Whether times close to the rate's grid are put on it. Not so where they name frames.
    evens_out_times: bool,
    converter: Converter,
    encoder: Encoder,
    muxer: Muxer,
    soundtrack: Option<Soundtrack>,
    /// The latest picture, which waits for the next to tell its length.
    held: Option<Packet>,
    last_pts: i64,
    /// Pictures since the encoder's keyframe, that included; 0 after a copy.
    encoded_run: usize,
    written: Written,
}

impl Writer {
    pub fn create(path: &Path, settings: WriterSettings) -> Result<Self> {
        Self::tuned(path, settings, Tuning::default())
    }

    pub(crate) fn tuned(path: &Path, settings: WriterSettings, tuning: Tuning) -> Result<Self> {
        let (size, rate) = (settings.size.even(), rate::fraction(settings.rate)?);
        // A whole number of ticks to the picture, and at least 90,000 to the second.
        let time_base = Rational(1, (90_000 + rate.0 - 1) / rate.0 * rate.0);
        let encoder = Encoder::new(size, rate, time_base, tuning.quality)?;
        let soundtrack = (!settings.cues.is_empty())
            .then(|| Soundtrack::new(settings.cues, tuning.sound_bits_a_second))
            .transpose()?;
        let mut tracks = vec![(encoder.parameters(), time_base)];
        tracks.extend(soundtrack.as_ref().map(Soundtrack::track));
        let tag = Tag { alignment: tuning.alignment, ..Tag::new(rate.into()) };
        Ok(Self {
            size,
            rate: rate.into(),
            ticks_a_second: time_base.1.into(),
            can_copy: matches!(tuning.quality, Quality::Steady(_)),
            evens_out_times: tuning.alignment.is_none(),
            converter: Converter::default(),
            encoder,
            muxer: Muxer::index_first(path, tracks, tag)?,
            soundtrack,
            held: None,
            last_pts: -1,
            encoded_run: 0,
            written: Written::default(),
        })
    }

    /// Adds a picture of the output's size at `at` seconds, which is later than the last.
    pub fn write(&mut self, picture: &Picture, at: f64) -> Result<()> {
        let frame = self.converter.web_frame(picture, self.size)?;
        self.encode(frame, at)
    }

    /// Adds pictures of `video`, in rising order of time, with no change but to fit the output.
    pub fn append(&mut self, video: &mut Video, shots: &[Shot], progress: Progress) -> Result<()> {
        let (Some(first), Some(last)) = (shots.first(), shots.last()) else {
            return Ok(());
        };
        let stamps = match self.matches(video) {
            true => video.decoder.playlist_mut().stamps(first.source, last.source)?,
            false => Vec::new(),
        };
        let slack = video.decoder.playlist().slack();
        let mut done = 0;
        let mut reel_in_place = false;
        while done < shots.len() {
            let rest = &shots[done..];
            // Two keyframes side by side may carry one id, which H.264 forbids. So no copy
            // follows a lone keyframe of the encoder's, and no copy is a lone keyframe.
            let run = copyable_run(&stamps, rest, slack);
            if run > 1 && self.encoded_run != 1 {
                if !reel_in_place {
                    video.decoder.playlist_mut().seek(rest[0].source)?;
                }
                self.copy(video, &rest[..run])?;
                (done, reel_in_place) = (done + run, true);
            } else {
                self.encode_from(video, rest[0])?;
                (done, reel_in_place) = (done + 1, false);
            }
            report(progress, done as f64 / shots.len() as f64)?;
        }
        Ok(())
    }

    /// `end` is when the last picture ends.
    pub fn finish(mut self, end: f64) -> Result<Written> {
        for packet in self.encoder.finish()? {
            self.put(packet)?;
        }
        let end = self.next_pts(end);
        self.release(end)?;
        if let Some(soundtrack) = self.soundtrack {
            soundtrack.finish(end as f64 / self.ticks_a_second, &mut self.muxer)?;
        }
        self.muxer.finish()?;
        Ok(self.written)
    }

    /// Packets can share a file only if their parameter sets are the same to the byte.
    fn matches(&self, video: &Video) -> bool {
        let file = &video.decoder.playlist().open;
        self.can_copy
            && file.quarter_turns == 0
            && h264::extradata(&file.parameters) == self.encoder.configuration
    }

    fn copy(&mut self, video: &mut Video, shots: &[Shot]) -> Result<()> {
        let playlist = video.decoder.playlist_mut();
        for shot in shots {
            let Some(mut coded) = playlist.read()? else {
                return Err(playlist.open.media.unreadable("it got shorter while being read"));
            };
            coded.packet.set_pts(Some(self.next_pts(shot.at)));
            self.put(coded.packet)?;
        }
        self.encoded_run = 0;
        self.written.copied += shots.len();
        Ok(())
    }

    fn encode_from(&mut self, video: &mut Video, shot: Shot) -> Result<()> {
        if video.size() == self.size && video.decoder.playlist().open.quarter_turns == 0 {
            let (_, frame) = video.decoder.frame_at(shot.source)?;
            if Coding::of(frame) == Coding::web(self.size) {
                return self.encode(frame.clone(), shot.at);
            }
        }
        let (_, picture) = video.fitted_picture_at(shot.source, self.size)?;
        self.write(&picture, shot.at)
    }

    fn encode(&mut self, frame: frame::Video, at: f64) -> Result<()> {
        let longest_run = (KEYFRAME_SECONDS * self.rate).max(4.0) as usize;
        if self.encoded_run >= longest_run {
            self.encoded_run = 0;
        }
        let pts = self.next_pts(at);
        for packet in self.encoder.encode(frame, pts, self.encoded_run == 0)? {
            self.put(packet)?;
        }
        self.encoded_run += 1;
        self.written.encoded += 1;
        Ok(())
    }

    fn next_pts(&mut self, at: f64) -> i64 {
        let on_grid = (at * self.rate).round() / self.rate;
        let is_jitter = self.evens_out_times && (at - on_grid).abs() < JITTER_SECONDS;
        let at = if is_jitter { on_grid } else { at };
        self.last_pts = ((at * self.ticks_a_second).round() as i64).max(self.last_pts + 1);
        self.last_pts
    }

    fn put(&mut self, packet: Packet) -> Result<()> {
        let pts = packet.pts().unwrap_or_default();
        self.release(pts)?;
        self.held = Some(packet);
        match &mut self.soundtrack {
            Some(track) => track.write_until(pts as f64 / self.ticks_a_second, &mut self.muxer),
            None => Ok(()),
        }
    }

    fn release(&mut self, next_pts: i64) -> Result<()> {
        let Some(packet) = self.held.take() else {
            return Ok(());
        };
        let pts = packet.pts().unwrap_or_default();
        self.muxer.write(0, packet, pts, next_pts - pts)
    }
}

/// How many of the first `shots` are a keyframe and the pictures that follow it, each once and
/// none left out, up to the next keyframe or the last shot. Otherwise 0.
fn copyable_run(stamps: &[Stamp], shots: &[Shot], slack: f64) -> usize {
    let index_of = |shot: &Shot| {
        let after = stamps.partition_point(|stamp| stamp.time <= shot.source + slack);
        after.checked_sub(1)
    };
    let Some(first) = index_of(&shots[0]).filter(|&first| stamps[first].key) else {
        return 0;
    };
    let gop = 1 + stamps[first + 1..].iter().take_while(|stamp| !stamp.key).count();
    let run = gop.min(shots.len());
    let unbroken = (0..run).all(|offset| index_of(&shots[offset]) == Some(first + offset));
    if unbroken { run } else { 0 }
}
