//! The coded pictures of one file.
//!
//! Nothing here reads a file whole: a seek is checked against the packet that it lands on, so it
//! is exact whatever the container's index claims.

use ffmpeg_next::codec::packet::side_data::Type as SideData;
use ffmpeg_next::codec::{Id, Parameters, packet::Flags};
use ffmpeg_next::format::context::Input;
use ffmpeg_next::format::stream::{Disposition, Stream};
use ffmpeg_next::{Packet, Rational, decoder, ffi, media::Type};

use crate::picture::Orientation;
use crate::tag::Tag;
use crate::{Media, Result};

/// How many packets can come between a picture's turn to be decoded and its turn to be shown.
pub(crate) const REORDER_DEPTH: usize = 16;

/// A coded picture.
pub(crate) struct Coded {
    pub packet: Packet,
    /// When it is shown, in seconds.
    pub time: f64,
    /// False for what an MP4's edit list hides, which later pictures may still need.
    pub shown: bool,
}

/// Times count from the file's first picture.
pub(crate) struct Demuxer {
    pub media: Media,
    pub tag: Option<Tag>,
    pub parameters: Parameters,
    /// Pictures a second; the usual figure if it varies.
    pub rate: f64,
    pub orientation: Orientation,
    /// A pixel's width over its height, if the container says. It overrules the stream.
    pub pixel_shape: Option<f64>,
    /// Whether a packet's time is only its turn to be decoded, as with H.264 in AVI.
    pub lacks_showing_times: bool,
    /// The streams of sound that FFmpeg has a decoder for, and how many more there are.
    pub sounds: Vec<usize>,
    pub unknown_sounds: usize,
    /// The container's own time of the first picture, in seconds.
    pub origin: f64,
    /// The step of the container's timestamps, in seconds.
    pub tick: f64,
    input: Input,
    stream: usize,
    /// The keyframe that a seek landed on, until it is read.
    landed: Option<Coded>,
}

impl Demuxer {
    pub fn open(media: Media) -> Result<Self> {
        Self::new(media.open()?, media)
    }

    /// A file that [`Capture`](crate::Capture) wrote.
    pub fn open_segment(media: Media) -> Result<Self> {
        Self::new(media.open_unprobed()?, media)
    }

    fn new(input: Input, media: Media) -> Result<Self> {
        let stream = input
            .streams()
            .best(Type::Video)
            .filter(|stream| !stream.disposition().contains(Disposition::ATTACHED_PIC))
            .ok_or_else(|| media.unreadable("it has no video track"))?;
        let tag = Tag::read(&input, &media)?;
        let tick = f64::from(stream.time_base());
        let (known, unknown): (Vec<_>, Vec<_>) = input
            .streams()
            .filter(|stream| stream.parameters().medium() == Type::Audio)
            .partition(|stream| decoder::find(stream.parameters().id()).is_some());
        let mut demuxer = Self {
            parameters: stream.parameters().clone(),
            rate: tag.map_or_else(|| usual_rate(&stream), |tag| tag.rate),
            orientation: orientation(&stream),
            pixel_shape: pixel_shape(&stream),
            lacks_showing_times: matches!(input.format().name(), "avi" | "asf")
                && matches!(stream.parameters().id(), Id::H264 | Id::HEVC),
            sounds: known.iter().map(Stream::index).collect(),
            unknown_sounds: unknown.len(),
            origin: 0.0,
            stream: stream.index(),
            landed: None,
            tick,
            tag,
            media,
            input,
        };
        demuxer.origin = demuxer.first_time()?;
        demuxer.seek(0.0)?;
        Ok(demuxer)
    }

    /// The next picture in decoding order.
    pub fn read(&mut self) -> Result<Option<Coded>> {
        if let Some(landed) = self.landed.take() {
            return Ok(Some(landed));
        }
        while let Some(packet) = self.media.read(&mut self.input, self.stream)? {
            if let Some(pts) = packet.pts().filter(|_| !self.lacks_showing_times).or(packet.dts()) {
                return Ok(Some(Coded {
                    time: pts as f64 * self.tick - self.origin,
                    shown: !is_hidden(&packet),
                    packet,
                }));
            }
        }
        Ok(None)
    }

    /// Goes to a keyframe that is shown at or before `time`, as a rule the last one.
    ///
    /// Containers seek by decoding time or by guess, and may land after `time`; so may an open
    /// GOP, whose keyframe is shown after pictures that follow it. Each miss steps back further.
    pub fn seek(&mut self, time: f64) -> Result<()> {
        let mut back = 0.0;
        loop {
            let from_start = time - back < -1.0;
            self.landed = None;
            if self.jump(time - back) {
                self.landed = self.next_key()?;
            }
            if self.landed.as_ref().is_some_and(|key| key.time <= time + 1e-6) {
                return Ok(());
            }
            if from_start {
                self.input = self.media.open()?;
                self.landed = None;
                self.landed = self.next_key()?;
                return Ok(());
            }
            back = (back * 2.0).max(0.25);
        }
    }

    /// When the last whole picture ends. The stated duration is only a hint: a torn file has
    /// none, or promises more than it holds.
    pub fn end(&mut self) -> Result<f64> {
        let stated = self.input.duration() as f64 / f64::from(ffi::AV_TIME_BASE);
        self.seek(stated.max(0.0))?;
        let mut end = 0.0;
        while let Some(coded) = self.read()? {
            let stated_length = coded.packet.duration() as f64 * self.tick;
            if coded.shown {
                end = f64::max(end, coded.time + stated_length.max(1.0 / self.rate));
            }
        }
        Ok(end)
    }

    /// When the last sound ends, if that is later than `from`.
    pub fn sound_end(&mut self, from: f64) -> Result<f64> {
        let mut end = from;
        if !self.sounds.is_empty() {
            self.seek(from)?;
            self.landed = None;
            while let Some(packet) = self.media.read_any(&mut self.input, &self.sounds)? {
                let tick = self.input.stream(packet.stream()).map(|stream| f64::from(stream.time_base()));
                if let Some((pts, tick)) = packet.pts().zip(tick).filter(|_| !is_hidden(&packet)) {
                    end = end.max((pts + packet.duration()) as f64 * tick - self.origin);
                }
            }
        }
        Ok(end)
    }

    fn first_time(&mut self) -> Result<f64> {
        let Some(key) = self.next_key()? else {
            return Err(self.media.unreadable("it holds no whole picture"));
        };
        let mut first = key.shown.then_some(key.time);
        if first.is_none() {
            let mut looked_at = 0;
            while let Some(coded) = self.read()?.filter(|_| looked_at < REORDER_DEPTH) {
                if coded.shown {
                    first = Some(first.map_or(coded.time, |first| first.min(coded.time)));
                    looked_at += 1;
                }
            }
        }
        first.ok_or_else(|| self.media.unreadable("it holds no whole picture"))
    }

    fn next_key(&mut self) -> Result<Option<Coded>> {
        while let Some(coded) = self.read()? {
            if coded.packet.is_key() {
                return Ok(Some(coded));
            }
        }
        Ok(None)
    }

    fn jump(&mut self, time: f64) -> bool {
        let timestamp = ((time + self.origin) / self.tick + 0.01).floor() as i64;
        seek_stream(&mut self.input, self.stream, timestamp)
    }
}

/// Asks for the keyframe at or before `timestamp`. The safe wrapper cannot name a stream.
#[expect(unsafe_code)]
pub(crate) fn seek_stream(input: &mut Input, stream: usize, timestamp: i64) -> bool {
    let flags = ffi::AVSEEK_FLAG_BACKWARD;
    // SAFETY: `input` is open and borrowed exclusively, and FFmpeg checks the stream's index.
    unsafe { ffi::av_seek_frame(input.as_mut_ptr(), stream as i32, timestamp, flags) >= 0 }
}

/// The safe wrapper's flags leave this one out.
#[expect(unsafe_code)]
fn is_hidden(packet: &Packet) -> bool {
    use ffmpeg_next::packet::Ref;
    // SAFETY: the pointer is to the packet that we borrow.
    let flags = Flags::from_bits_retain(unsafe { (*packet.as_ptr()).flags });
    flags.bits() & ffi::AV_PKT_FLAG_DISCARD != 0
}

fn usual_rate(stream: &Stream) -> f64 {
    let plausible = |rate: &f64| (1.0..=240.0).contains(rate);
    let average = Some(f64::from(stream.avg_frame_rate())).filter(plausible);
    // The base rate ignores dropped pictures, but irregular timestamps inflate it.
    let base = Some(f64::from(stream.rate()))
        .filter(plausible)
        .filter(|base| average.is_none_or(|average| *base < average * 1.9));
    base.or(average).unwrap_or(30.0)
}

fn orientation(stream: &Stream) -> Orientation {
    let matrix = stream.side_data().find(|data| data.kind() == SideData::DisplayMatrix);
    let Some(&[a, b, _, c, d, ..]) = matrix.as_ref().map(|data| data.data().as_chunks().0) else {
        return Orientation::default();
    };
    let [a, b, c, d] = [a, b, c, d].map(|bytes| f64::from(i32::from_ne_bytes(bytes)));
    let is_mirrored = a * d < b * c;
    let angle = if is_mirrored { (-b).atan2(-a) } else { b.atan2(a) };
    let quarter_turns = (angle / std::f64::consts::FRAC_PI_2).round().rem_euclid(4.0) as u8;
    Orientation { is_mirrored, quarter_turns }
}

/// The safe wrapper leaves it out.
#[expect(unsafe_code)]
fn pixel_shape(stream: &Stream) -> Option<f64> {
    // SAFETY: the pointer is to the stream that we borrow.
    let shape = Rational::from(unsafe { (*stream.as_ptr()).sample_aspect_ratio });
    (shape.0 > 0 && shape.1 > 0).then(|| shape.into())
}
