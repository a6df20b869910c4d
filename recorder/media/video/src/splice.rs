//! Which of a video's coded pictures can go into an output as they are.

use ffmpeg_next::{Packet, codec};

use crate::avc::ParameterSets;
use crate::convert::Coding;
use crate::demux::Demuxer;
use crate::playlist::Stamp;
use crate::{Result, Size, Video, h264};

/// A run waits in memory until it is proven.
const LONGEST_RUN: usize = 1200;

/// One picture of an output, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// On the source's clock.
    pub source: f64,
    /// In the output.
    pub at: f64,
}

/// H.264 that an output has room for.
pub(crate) struct Copyable {
    pub sets: ParameterSets,
    /// How many places later than its turn to be shown a picture may be decoded.
    pub delay: usize,
}

/// A coded picture, and its place in a run in the order of showing.
pub(crate) struct Ranked {
    pub packet: Packet,
    pub rank: usize,
}

impl Copyable {
    /// `None` unless the video is H.264 whose pictures are just as ours of `size`.
    pub fn of(video: &mut Video, size: Size) -> Result<Option<Self>> {
        let Demuxer { parameters, lacks_showing_times, .. } = &video.decoder.playlist().open;
        let is_plain = parameters.id() == codec::Id::H264 && !lacks_showing_times && video.is_stored_as(size);
        let sets = ParameterSets::of_record(&h264::extradata(parameters));
        let Some(sets) = sets.filter(|_| is_plain) else {
            return Ok(None);
        };
        let (_, frame) = video.decoder.frame_at(video.alignment().start)?;
        let is_like_ours = Coding::of(frame) == Coding::web(size) && !frame.is_interlaced();
        Ok(is_like_ours.then(|| Self { sets, delay: video.decoder.delay() }))
    }

    /// The coded pictures of as many of the first `shots` as can be copied, in the order of decoding.
    /// `stamps` cover the shots. `is_in_place` says that the video has just given the run before.
    pub fn run(
        &self,
        video: &mut Video,
        stamps: &[Stamp],
        shots: &[Shot],
        is_in_place: bool,
    ) -> Result<Vec<Ranked>> {
        let wanted = unbroken_run(stamps, shots, video.decoder.playlist().slack());
        let Some(key) = wanted.first() else { return Ok(Vec::new()) };
        let playlist = video.decoder.playlist_mut();
        if !is_in_place {
            playlist.seek(key.time)?;
        }
        let mut run = Vec::new();
        // The run can stop wherever no picture is missing before the latest to be shown.
        let (mut latest, mut proven) = (0, 0);
        while run.len() < wanted.len()
            && let Some(coded) = playlist.read()?
        {
            if run.is_empty() && coded.time < key.time {
                continue;
            }
            let rank = wanted.binary_search_by(|stamp| stamp.time.total_cmp(&coded.time)).ok();
            let is_new = |rank: &usize| run.iter().all(|earlier: &Ranked| earlier.rank != *rank);
            let rank = rank.filter(|rank| coded.shown && rank + self.delay >= run.len() && is_new(rank));
            let slices = self.sets.slices_of(coded.packet.data().unwrap_or_default(), run.is_empty());
            let Some((rank, slices)) = rank.zip(slices) else { break };
            let mut packet = Packet::copy(&slices);
            packet.set_flags(coded.packet.flags());
            run.push(Ranked { packet, rank });
            latest = latest.max(rank);
            if latest + 1 == run.len() {
                proven = run.len();
            }
        }
        run.truncate(proven);
        Ok(run)
    }
}

/// The stamps of the first `shots`, if those are a keyframe and the pictures that follow it, each once
/// and none left out, up to the next keyframe or the last shot. Otherwise none.
fn unbroken_run<'a>(stamps: &'a [Stamp], shots: &[Shot], slack: f64) -> &'a [Stamp] {
    let index_of = |shot: &Shot| {
        let after = stamps.partition_point(|stamp| stamp.time <= shot.source + slack);
        after.checked_sub(1)
    };
    let Some(first) = index_of(&shots[0]).filter(|&first| stamps[first].key) else {
        return &[];
    };
    let gop = 1 + stamps[first + 1..].iter().take_while(|stamp| !stamp.key).count();
    let run = gop.min(shots.len()).min(LONGEST_RUN);
    let unbroken = (0..run).all(|offset| index_of(&shots[offset]) == Some(first + offset));
    if unbroken { &stamps[first..first + run] } else { &[] }
}
