//! Reading sound from any time, as 48 kHz stereo.

use std::collections::VecDeque;
use std::path::Path;

use ffmpeg_next::codec::Context;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::{ChannelLayout, Error as Av, decoder, ffi, frame, media::Type};

use crate::demux::seek_stream;
use crate::error::received;
use crate::graph::Graph;
use crate::{Alignment, Error, Media, Result};

/// Of all sound that is read or written.
pub const SAMPLE_RATE: i32 = 48_000;
/// Decoders need some sound before the wanted time to settle, and containers seek roughly.
const PRE_ROLL_SECONDS: f64 = 1.0;
const SOURCE: &str = "abuffer@in";
const SINK: &str = "abuffersink@out";

/// Left and right.
pub type Sample = [f32; 2];

/// A sound track, and where it lies on a clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    media: Media,
    stream: usize,
    /// The container's own time that `alignment` counts from.
    origin: f64,
    alignment: Alignment,
    /// How long music says that it is. Infinite where that is not known.
    pub(crate) stated_seconds: f64,
}

impl Sound {
    /// The sound of a music or video file, on a clock that starts with it.
    pub fn of_file(path: &Path) -> Result<Self> {
        let media = Media::File(path.to_owned());
        let input = media.open()?;
        let stream = input.streams().best(Type::Audio).ok_or_else(|| media.unreadable("it has no sound"))?;
        let origin = stream.start_time().max(0) as f64 * f64::from(stream.time_base());
        let mut sound = Self::of_video(media, stream.index(), origin, Alignment::at(0.0));
        if input.duration() > 0 {
            sound.stated_seconds = input.duration() as f64 / f64::from(ffi::AV_TIME_BASE);
        }
        sound.read_from(0.0, 1.0)?;
        Ok(sound)
    }

    pub(crate) fn of_video(media: Media, stream: usize, origin: f64, alignment: Alignment) -> Self {
        Self { media, stream, origin, alignment, stated_seconds: f64::INFINITY }
    }

    /// With its video moved along the clock.
    pub fn realigned(self, alignment: Alignment) -> Self {
        Self { alignment, ..self }
    }

    /// Plays from the time `from` at `speed`, with its pitch kept.
    pub(crate) fn read_from(&self, from: f64, speed: f64) -> Result<SoundReader> {
        let mut input = self.media.open()?;
        let stream = input.stream(self.stream).ok_or_else(|| self.media.unreadable("it has no sound"))?;
        let (index, tick) = (stream.index(), f64::from(stream.time_base()));
        let name = stream.parameters().id().name();
        let codec = Context::from_parameters(stream.parameters())
            .and_then(|context| {
                let mut decoder = context.decoder();
                decoder.set_packet_time_base(stream.time_base());
                decoder.audio()
            })
            .map_err(|error| {
                let cause = format!("its {name} sound cannot be decoded: {error}");
                self.media.unreadable(cause)
            })?;

        let from = self.alignment.file_time(from);
        if from > PRE_ROLL_SECONDS {
            // Pictures are what most containers index. Should this fail, reading from the start
            // is slower and as exact.
            let indexed = input.streams().best(Type::Video).unwrap_or(stream);
            let target = (self.origin + from - PRE_ROLL_SECONDS) / f64::from(indexed.time_base());
            let indexed = indexed.index();
            seek_stream(&mut input, indexed, target as i64);
        }
        Ok(SoundReader {
            media: self.media.clone(),
            input,
            stream: index,
            tick,
            codec,
            zero: self.origin + from,
            scale: self.alignment.scale,
            speed,
            graph: None,
            ready: VecDeque::new(),
            ended: false,
        })
    }
}

pub(crate) struct SoundReader {
    media: Media,
    input: Input,
    stream: usize,
    tick: f64,
    codec: decoder::Audio,
    /// The container's own time of the first sample to give.
    zero: f64,
    scale: f64,
    speed: f64,
    /// Made for the first sound that is decoded, which alone tells its true format.
    graph: Option<Graph>,
    ready: VecDeque<Sample>,
    ended: bool,
}

impl SoundReader {
    /// `None` once the track has ended.
    pub fn next_sample(&mut self) -> Result<Option<Sample>> {
        while self.ready.is_empty() && !self.ended {
            self.decode_more()?;
        }
        Ok(self.ready.pop_front())
    }

    fn decode_more(&mut self) -> Result<()> {
        let packet = self.media.read(&mut self.input, self.stream)?;
        self.ended = packet.is_none();
        // A damaged packet becomes a gap in the timestamps, which the resampler fills.
        let _ = match &packet {
            Some(packet) => self.codec.send_packet(packet),
            None => self.codec.send_eof(),
        };
        loop {
            let mut frame = frame::Audio::empty();
            match self.codec.receive_frame(&mut frame) {
                Err(Av::InvalidData) => {}
                result if received(result, "decode sound")? => self.filter(frame)?,
                _ => break,
            }
        }
        let Some(graph) = &mut self.graph else {
            return Ok(());
        };
        if self.ended {
            graph.push(SOURCE, None)?;
        }
        loop {
            let mut frame = frame::Audio::empty();
            if !graph.pull(SINK, &mut frame)? {
                return Ok(());
            }
            let (left, right) = (frame.plane::<f32>(0), frame.plane::<f32>(1));
            self.ready.extend(left.iter().zip(right).map(|(l, r)| [*l, *r]));
        }
    }

    fn filter(&mut self, mut frame: frame::Audio) -> Result<()> {
        let time = frame.timestamp().map(|pts| (pts as f64 * self.tick - self.zero) * self.scale);
        if time.is_some_and(|time| time < -PRE_ROLL_SECONDS) {
            return Ok(());
        }
        let rate = f64::from(frame.rate());
        frame.set_pts(time.map(|time| (time * rate).round() as i64));
        if frame.channel_layout().is_empty() {
            frame.set_channel_layout(ChannelLayout::default(frame.channels().into()));
        }
        let graph = match &mut self.graph {
            Some(graph) => graph,
            slot => slot.insert(Graph::new(&describe(&frame, self.scale, self.speed))?),
        };
        graph.push(SOURCE, Some(&frame)).map_err(|error| match error {
            Error::Ffmpeg { .. } => self.media.unreadable("its sound changes format part way"),
            other => other,
        })
    }
}

/// The resampler trims what lies before time 0 and fills gaps, so timestamps decide the timing.
fn describe(frame: &frame::Audio, scale: f64, mut speed: f64) -> String {
    let (rate, format) = (frame.rate(), frame.format().name());
    let layout = frame.channel_layout().bits();
    // Drift is taken up by stretching, in samples a second; 1 means only trim and fill.
    let stretch = ((scale - 1.0).abs() * 2.0 * f64::from(rate)).ceil().max(1.0);
    let mut chain = format!(
        "{SOURCE}=time_base=1/{rate}:sample_rate={rate}:sample_fmt={format}:\
         channel_layout={layout:#x},\
         aresample={SAMPLE_RATE}:async={stretch}:min_hard_comp=0.01:first_pts=0,"
    );
    while speed != 1.0 {
        let step = speed.clamp(0.5, 2.0);
        chain += &format!("atempo={step},");
        speed /= step;
    }
    chain + &format!("aformat=sample_fmts=fltp:channel_layouts=stereo,{SINK}")
}
