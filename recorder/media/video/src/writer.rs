//! Writing an MP4 in one pass, copying the pictures that can be copied.
//!
//! A range of H.264 is encoded again only up to its first keyframe. From there its packets go into
//! the file as they are, which costs almost nothing and loses nothing.

use std::collections::VecDeque;
use std::path::Path;

use ffmpeg_next::{Packet, Rational, frame};

use crate::aac::{self, Soundtrack};
use crate::avc::ParameterSets;
use crate::convert::{Coding, Converter};
use crate::h264::{self, Encoder, Quality};
use crate::mux::Muxer;
use crate::splice::{Copyable, Ranked, Shot};
use crate::tag::Tag;
use crate::{Alignment, Cue, Error, Mixer, Picture, Result, Size, Video, rate};

/// Finer than capture, so that a picture encoded twice cannot be told from its copied neighbours.
const QUALITY: Quality = Quality::Steady(18);
const KEYFRAME_SECONDS: f64 = 2.0;
/// Samples at once, since one picture may last for minutes.
const MOST_MIXED: i64 = 4096;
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
    /// Of each track.
    pub sound_bits_a_second: usize,
    pub alignment: Option<Alignment>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { quality: QUALITY, sound_bits_a_second: aac::USUAL_BITS_A_SECOND, alignment: None }
    }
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
    /// Another encoder's H.264, whose parameter sets the file holds beside ours.
    outside: Option<Copyable>,
    /// Whether times close to the rate's grid are put on it. Not so where they name frames.
    evens_out_times: bool,
    converter: Converter,
    encoder: Encoder,
    muxer: Muxer,
    soundtracks: Vec<(Mixer, Soundtrack)>,
    /// The latest picture and its turn, which wait for the next turn to tell its length.
    held: Option<(Packet, i64)>,
    /// When the next pictures are decoded: the turns of earlier ones, as far back as any is reordered.
    decoding_times: VecDeque<i64>,
    last_pts: i64,
    /// Pictures since the encoder's keyframe, that included; 0 after a copy.
    encoded_run: usize,
    written: Written,
}

impl Writer {
    /// It copies only Botscope's own video.
    pub fn create(path: &Path, settings: WriterSettings) -> Result<Self> {
        Self::tuned(path, settings, Tuning::default(), None)
    }

    /// It copies `video`, whoever recorded that, as far as the copy is sure to be exact.
    pub fn create_for(video: &mut Video, path: &Path, settings: WriterSettings) -> Result<Self> {
        let outside = Copyable::of(video, settings.size.even())?;
        Self::tuned(path, settings, Tuning::default(), outside)
    }

    pub(crate) fn tuned(
        path: &Path,
        settings: WriterSettings,
        tuning: Tuning,
        outside: Option<Copyable>,
    ) -> Result<Self> {
        let (size, rate) = (settings.size.even(), rate::fraction(settings.rate)?);
        // A whole number of ticks to the picture, and at least 90,000 to the second.
        let time_base = Rational(1, (90_000 + rate.0 - 1) / rate.0 * rate.0);
        let mut encoder = Encoder::new(size, rate, time_base, tuning.quality)?;
        let outside = outside.filter(|outside| outside.sets != encoder.sets);
        let outside = outside.and_then(|outside| Some((outside.sets.free_id()?, outside)));
        let mut sets = encoder.sets.clone();
        if let Some((id, outside)) = &outside {
            encoder = Encoder::with_id(*id, size, rate, time_base, tuning.quality)?;
            sets = encoder.sets.joined(&outside.sets);
        }
        let outside = outside.map(|(_, outside)| outside);

        let mut tracks = vec![(encoder.parameters_with(&sets), time_base)];
        let mut soundtracks = Vec::new();
        for number in 0..settings.cues.iter().map(|cue| cue.track + 1).max().unwrap_or(0) {
            let cues = settings.cues.iter().filter(|cue| cue.track == number).cloned().collect();
            let soundtrack = Soundtrack::new(number, tuning.sound_bits_a_second)?;
            tracks.push(soundtrack.track());
            soundtracks.push((Mixer::new(cues), soundtrack));
        }
        let delay = outside.as_ref().map_or(0, |outside| outside.delay as i64);
        let picture_ticks = i64::from(time_base.1 / rate.0) * i64::from(rate.1);
        let tag = Tag { alignment: tuning.alignment, ..Tag::new(rate.into()) };
        Ok(Self {
            size,
            rate: rate.into(),
            ticks_a_second: time_base.1.into(),
            can_copy: matches!(tuning.quality, Quality::Steady(_)),
            outside,
            evens_out_times: tuning.alignment.is_none(),
            converter: Converter::default(),
            encoder,
            muxer: Muxer::index_first(path, tracks, tag, delay > 0 || !soundtracks.is_empty())?,
            soundtracks,
            held: None,
            decoding_times: (-delay..0).map(|turn| turn * picture_ticks).collect(),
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
        let copyable = self.copyable(video);
        let stamps = match copyable {
            Some(_) => video.decoder.playlist_mut().stamps(first.source, last.source)?,
            None => Vec::new(),
        };
        let mut done = 0;
        let mut is_in_place = false;
        while done < shots.len() {
            let rest = &shots[done..];
            // Two keyframes side by side may carry one id, which H.264 forbids. So no copy
            // follows a lone keyframe of the encoder's, and no copy is a lone keyframe.
            let run = match copyable.as_ref().filter(|_| self.encoded_run != 1) {
                Some(copyable) => copyable.run(video, &stamps, rest, is_in_place)?,
                None => Vec::new(),
            };
            is_in_place = run.len() > 1;
            if is_in_place {
                done += run.len();
                self.copy(run, rest)?;
            } else {
                done += 1;
                self.encode_from(video, rest[0])?;
            }
            report(progress, done as f64 / shots.len() as f64)?;
        }
        Ok(())
    }

    /// `end` is when the last picture ends.
    pub fn finish(mut self, end: f64) -> Result<Written> {
        for packet in self.encoder.finish()? {
            self.put_encoded(packet)?;
        }
        let end = self.next_pts(end);
        self.advance_to(end)?;
        for (_, soundtrack) in self.soundtracks {
            soundtrack.finish(&mut self.muxer)?;
        }
        self.muxer.finish()?;
        Ok(self.written)
    }

    /// Packets can go into the file only if it holds their parameter sets, to the byte.
    fn copyable(&self, video: &Video) -> Option<Copyable> {
        let sets = ParameterSets::of_record(&h264::extradata(&video.decoder.playlist().open.parameters))?;
        let is_held = match &self.outside {
            Some(outside) => sets == outside.sets,
            None => sets == self.encoder.sets,
        };
        let copyable = Copyable { sets, delay: self.decoding_times.len() };
        (self.can_copy && is_held && video.is_stored_as(self.size)).then_some(copyable)
    }

    fn copy(&mut self, run: Vec<Ranked>, shots: &[Shot]) -> Result<()> {
        let turns = Vec::from_iter(shots[..run.len()].iter().map(|shot| self.next_pts(shot.at)));
        for (Ranked { mut packet, rank }, &turn) in run.into_iter().zip(&turns) {
            if let Some(outside) = &self.outside {
                packet = with_sets(packet, &outside.sets);
            }
            packet.set_pts(Some(turns[rank]));
            self.put(packet, turn)?;
        }
        self.encoded_run = 0;
        self.written.copied += turns.len();
        Ok(())
    }

    fn encode_from(&mut self, video: &mut Video, shot: Shot) -> Result<()> {
        if video.is_stored_as(self.size) {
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
            self.put_encoded(packet)?;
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

    fn put_encoded(&mut self, packet: Packet) -> Result<()> {
        let turn = packet.pts().unwrap_or_default();
        self.put(if self.outside.is_some() { with_sets(packet, &self.encoder.sets) } else { packet }, turn)
    }

    /// Packets come in the order of decoding. The nth has the turn of the nth picture to be shown.
    fn put(&mut self, mut packet: Packet, turn: i64) -> Result<()> {
        self.advance_to(turn)?;
        self.decoding_times.push_back(turn);
        packet.set_dts(self.decoding_times.pop_front());
        self.held = Some((packet, turn));
        Ok(())
    }

    /// Writes the held picture and the sound, both of which end at `turn`.
    fn advance_to(&mut self, turn: i64) -> Result<()> {
        if let Some((packet, held_turn)) = self.held.take() {
            self.muxer.write_stamped(0, packet, turn - held_turn)?;
        }
        for (mixer, soundtrack) in &mut self.soundtracks {
            while let lacking @ 1.. = soundtrack.short_of(turn as f64 / self.ticks_a_second) {
                soundtrack.write(mixer.next_block(lacking.min(MOST_MIXED) as usize)?, &mut self.muxer)?;
            }
        }
        Ok(())
    }
}

/// Where two encoders share a file, each keyframe brings its sets, for players that keep only one.
fn with_sets(packet: Packet, sets: &ParameterSets) -> Packet {
    if !packet.is_key() {
        return packet;
    }
    let mut whole = Packet::copy(&[&sets.stored(), packet.data().unwrap_or_default()].concat());
    whole.set_pts(packet.pts());
    whole.set_flags(packet.flags());
    whole
}
