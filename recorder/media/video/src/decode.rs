//! Finding the picture for a time, forwards or backwards, with a cache of those nearby.

use std::collections::{BTreeMap, VecDeque};

use ffmpeg_next::codec::{self, Context, threading};
use ffmpeg_next::{Error as Av, decoder, frame};

use crate::demux::Coded;
use crate::error::received;
use crate::playlist::Playlist;
use crate::{Error, Result};

/// The memory for decoded pictures: two seconds of 720p.
const CACHE_BYTES: usize = 88 << 20;
/// How many earlier pictures each step backwards decodes. More than a step uses up, so the GOP
/// before is ready by the time that it is wanted.
const READ_BEHIND: usize = 3;

/// How many keyframes a seek goes back, in search of one that gives a picture in time.
const MOST_STEPS_BACK: usize = 4;

/// Microseconds on the clock, which the decoder carries as timestamps.
type Micros = i64;

fn micros(seconds: f64) -> Micros {
    (seconds * 1e6).round() as Micros
}

/// A picture, and when it starts.
type Decoded = (Micros, frame::Video);

struct Cached {
    frame: frame::Video,
    /// When the next picture replaces it; unknown until that is read.
    until: Option<Micros>,
}

/// How far the decoder has come since it last sought.
#[derive(Default)]
struct Run {
    /// The keyframe that it started on. An open GOP's pictures before that are broken.
    from: Option<Micros>,
    latest: Option<Micros>,
    ended: bool,
    /// A packet that was read only for its time, and is the next to decode.
    peeked: Option<Coded>,
    /// Where packets lack the times of showing: those of decoding, which pictures take as they come out.
    turns: VecDeque<Micros>,
}

pub(crate) struct Decoder {
    playlist: Playlist,
    pub codec: decoder::Video,
    /// Pictures that were damaged, and were patched up or skipped.
    pub damaged: usize,
    run: Option<Run>,
    cache: BTreeMap<Micros, Cached>,
    last_wanted: Micros,
    /// The most pictures seen after one keyframe: about what a seek costs.
    longest_gop: u32,
    since_key: u32,
}

impl Decoder {
    pub fn new(playlist: Playlist) -> Result<Self> {
        let file = &playlist.open;
        let name = file.parameters.id().name();
        let no_decoder = |error| {
            file.media.unreadable(match error {
                _ if file.parameters.id() == codec::Id::None => {
                    "its video is in a codec that FFmpeg does not know".to_owned()
                }
                Av::DecoderNotFound => {
                    format!("this FFmpeg cannot decode its {name} video; convert it to H.264 first")
                }
                _ => format!("its {name} video cannot be decoded: {error}"),
            })
        };
        let mut context = Context::from_parameters(file.parameters.clone()).map_err(no_decoder)?;
        // Threads that take a picture each would delay every seek by as many pictures.
        context.set_threading(threading::Config::kind(threading::Type::Slice));
        let codec = context.decoder().video().map_err(no_decoder)?;
        Ok(Self {
            playlist,
            codec,
            damaged: 0,
            run: None,
            cache: BTreeMap::new(),
            last_wanted: Micros::MIN,
            longest_gop: 0,
            since_key: 0,
        })
    }

    pub fn playlist(&self) -> &Playlist {
        &self.playlist
    }

    /// How many pictures it holds back, to put them in order. The safe wrapper only tells whether any.
    #[expect(unsafe_code)]
    pub fn delay(&self) -> usize {
        // SAFETY: the pointer is to the decoder that we borrow.
        unsafe { (*self.codec.as_ptr()).has_b_frames.max(0) as usize }
    }

    /// Whoever moves the playlist makes the decoder lose its place.
    pub fn playlist_mut(&mut self) -> &mut Playlist {
        self.run = None;
        &mut self.playlist
    }

    /// The last picture that starts at or before `time`, and when it starts.
    pub fn frame_at(&mut self, time: f64) -> Result<(f64, &frame::Video)> {
        let wanted = micros(time + self.playlist.slack());
        let stepping_back = wanted < self.last_wanted && self.showing(wanted).is_some();
        self.last_wanted = wanted;
        if stepping_back {
            self.read_behind(wanted)?;
        }
        self.decode_towards(wanted, usize::MAX)?;
        // Where the start of a file is damaged, the first good picture stands in.
        let before = self.cache.range(..=wanted).next_back();
        match before.or(self.cache.first_key_value()) {
            Some((start, cached)) => Ok((*start as f64 / 1e6, &cached.frame)),
            None => {
                let cause = format!("no picture near {time:.2} s can be decoded");
                Err(self.playlist.open.media.unreadable(cause))
            }
        }
    }

    /// The start of the cached picture that is known to be on show at `time`.
    fn showing(&self, time: Micros) -> Option<Micros> {
        let (&start, cached) = self.cache.range(..=time).next_back()?;
        let exact = time - start <= 2 * micros(self.playlist.slack());
        (exact || cached.until.is_some_and(|until| time < until)).then_some(start)
    }

    fn read_behind(&mut self, wanted: Micros) -> Result<()> {
        let margin = 2 * micros(self.playlist.slack());
        let mut missing = wanted;
        for _ in 0..self.capacity() / 3 {
            match self.showing(missing) {
                Some(start) => missing = start - margin,
                None if missing < micros(self.playlist.alignment().start) => break,
                None => return self.decode_towards(missing, READ_BEHIND),
            }
        }
        Ok(())
    }

    fn decode_towards(&mut self, wanted: Micros, most_pictures: usize) -> Result<()> {
        if self.showing(wanted).is_some() {
            return Ok(());
        }
        let reach = micros(f64::from(self.longest_gop.max(15)) / self.playlist.open.rate);
        let on_the_way = self.run.as_ref().and_then(|run| run.latest).is_some_and(|latest| {
            (0..reach).contains(&(wanted - latest)) && self.cache.contains_key(&latest)
        });
        let (mut run, mut first) = match self.run.take() {
            Some(run) if on_the_way => (run, None),
            _ => self.start_run(wanted)?,
        };
        for _ in 0..most_pictures {
            let next = first.take().map_or_else(|| self.next_frame(&mut run), |first| Ok(Some(first)))?;
            let start = next.as_ref().map_or(Micros::MAX, |(start, _)| *start);
            if let Some(previous) = run.latest.and_then(|latest| self.cache.get_mut(&latest)) {
                previous.until = Some(start);
            }
            let Some((start, frame)) = next else { break };
            run.latest = Some(start);
            let until = self.peek(&mut run)?;
            self.remember(start, Cached { frame, until });
            if start > wanted || self.showing(wanted).is_some() {
                break;
            }
        }
        self.run = Some(run);
        Ok(())
    }

    /// Seeks, and decodes the first picture. With intra refresh a keyframe only starts to build a picture
    /// up, and the first whole one may come after `wanted`. An earlier keyframe is then tried.
    fn start_run(&mut self, wanted: Micros) -> Result<(Run, Option<Decoded>)> {
        let margin = 4 * micros(self.playlist.slack());
        let (mut target, mut steps) = (wanted, 0);
        loop {
            self.playlist.seek(target as f64 / 1e6 - self.playlist.slack())?;
            self.codec.flush();
            let mut run = Run::default();
            let first = self.next_frame(&mut run)?;
            let is_late = first.as_ref().is_none_or(|(start, _)| *start > wanted);
            let has_earlier = |key: &Micros| key - margin > micros(self.playlist.alignment().start);
            match run.from.filter(has_earlier) {
                Some(key) if is_late && steps < MOST_STEPS_BACK => {
                    (target, steps) = (key - margin, steps + 1)
                }
                _ => return Ok((run, first)),
            }
        }
    }

    fn next_frame(&mut self, run: &mut Run) -> Result<Option<Decoded>> {
        loop {
            let mut frame = frame::Video::empty();
            match self.codec.receive_frame(&mut frame) {
                Err(Av::InvalidData) => self.damaged += 1,
                result => {
                    if received(result, "decode a picture")? {
                        let start = self.start_of(&frame, run);
                        let in_order = |start: &Micros| Some(*start) >= run.from && Some(*start) > run.latest;
                        if let Some(start) = start.filter(in_order) {
                            self.damaged += usize::from(frame.has_decode_errors());
                            return Ok(Some((start, frame)));
                        }
                    } else if run.ended {
                        return Ok(None);
                    } else {
                        self.feed(run)?;
                    }
                }
            }
        }
    }

    fn start_of(&self, frame: &frame::Video, run: &mut Run) -> Option<Micros> {
        if !self.playlist.open.lacks_showing_times {
            return frame.pts();
        }
        // The turns of pictures that the decoder has left out are passed over.
        let passed = run.turns.len().saturating_sub(self.delay() + 1);
        run.turns.drain(..passed);
        run.turns.pop_front()
    }

    /// When the next picture starts, where its packet tells: in our own video, which is decoded in
    /// the order that it is shown. That spares each seek a picture.
    fn peek(&mut self, run: &mut Run) -> Result<Option<Micros>> {
        if self.playlist.open.tag.is_none() || self.codec.has_b_frames() || run.ended {
            return Ok(None);
        }
        if run.peeked.is_none() {
            run.peeked = self.playlist.read()?;
        }
        Ok(run.peeked.as_ref().map(|next| micros(next.time)).filter(|next| Some(*next) > run.latest))
    }

    fn feed(&mut self, run: &mut Run) -> Result<()> {
        let Some(mut coded) =
            run.peeked.take().map_or_else(|| self.playlist.read(), |coded| Ok(Some(coded)))?
        else {
            run.ended = true;
            return self.codec.send_eof().map_err(Error::doing("finish decoding"));
        };
        let start = micros(coded.time);
        run.from.get_or_insert(start);
        run.turns.extend(self.playlist.open.lacks_showing_times.then_some(start));
        self.since_key = if coded.packet.is_key() { 1 } else { self.since_key + 1 };
        self.longest_gop = self.longest_gop.max(self.since_key);
        coded.packet.set_pts(Some(start));
        coded.packet.set_dts(None);
        self.damaged += usize::from(self.codec.send_packet(&coded.packet).is_err());
        Ok(())
    }

    fn remember(&mut self, start: Micros, picture: Cached) {
        self.cache.entry(start).or_insert(picture);
        while self.cache.len() > self.capacity() {
            let furthest = self
                .cache
                .keys()
                .rev()
                .take(1)
                .chain(self.cache.keys().take(1))
                .copied()
                .filter(|&cached| cached != start)
                .max_by_key(|cached| cached.abs_diff(self.last_wanted));
            self.cache.remove(&furthest.unwrap_or(start));
        }
    }

    fn capacity(&self) -> usize {
        let bytes = self.codec.width() as usize * self.codec.height() as usize * 3 / 2;
        (CACHE_BYTES / bytes.max(1)).clamp(8, 128)
    }
}
