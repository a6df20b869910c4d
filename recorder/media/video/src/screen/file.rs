//! The file that a recording of the screen goes into. It plays however early it is cut off.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use ffmpeg_next::Packet;

use super::piece::Content;
use super::{Piece, ScreenRecorder};
use crate::aac::{self, Soundtrack};
use crate::capture::TICKS_A_SECOND;
use crate::mux::Muxer;
use crate::tag::Tag;
use crate::{ATTACHED_VIDEO, Alignment, Error, Result, SAMPLE_RATE, Sample, VIDEO_FOLDER, Video, realign};

/// Sound is left whole while it is within 60 ms of its time. Beyond that it is cut, or gets a silence.
const SOUND_SLACK: i64 = SAMPLE_RATE as i64 * 60 / 1000;
/// A millisecond, which is the finest that Matroska tells apart.
const CLOSEST_PICTURES: i64 = TICKS_A_SECOND as i64 / 1000;

pub struct ScreenFile {
    muxer: Muxer,
    /// Each with whether it is in step.
    soundtracks: Vec<(Soundtrack, bool)>,
    picture_ticks: i64,
    /// The time of its first picture, on the caller's clock.
    start: f64,
    /// The latest picture and its timestamp, which wait for the next to tell its length.
    held: Option<(Packet, i64)>,
    /// The recording that it is to be the video of, as soon as it can be read.
    unattached: Option<PathBuf>,
}

impl ScreenFile {
    /// An MP4, or Matroska if the name ends in `.mkv`. Its first picture will be of the time `start`.
    pub fn create(path: &Path, recorder: &ScreenRecorder, start: f64) -> Result<Self> {
        let soundtrack = |number| Soundtrack::new(number, aac::USUAL_BITS_A_SECOND);
        let soundtracks = (0..recorder.sound_tracks).map(soundtrack).collect::<Result<Vec<_>>>()?;
        let tracks = iter::once(recorder.picture_track()?).chain(soundtracks.iter().map(Soundtrack::track));
        let rate = recorder.rate();
        Ok(Self {
            muxer: Muxer::of_screen(path, tracks.collect(), Tag::new(rate))?,
            soundtracks: soundtracks.into_iter().map(|soundtrack| (soundtrack, false)).collect(),
            picture_ticks: ticks(1.0 / rate),
            start,
            held: None,
            unattached: None,
        })
    }

    /// As a recording's attached video. Times are on that recording's clock.
    pub fn create_in(recording: &Path, recorder: &ScreenRecorder, start: f64) -> Result<Self> {
        let folder = recording.join(VIDEO_FOLDER);
        fs::create_dir_all(&folder).map_err(Error::file(&folder))?;
        let file = Self::create(&folder.join(ATTACHED_VIDEO), recorder, start)?;
        Ok(Self { unattached: Some(recording.to_owned()), ..file })
    }

    pub fn write(&mut self, piece: Piece, time: f64) -> Result<()> {
        if piece.is_keyframe() {
            let is_readable =
                |it: &mut PathBuf| Video::of_file(&it.join(VIDEO_FOLDER).join(ATTACHED_VIDEO)).is_ok();
            if let Some(recording) = self.unattached.take_if(is_readable) {
                realign(&recording, Alignment::at(self.start))?;
            }
        }
        match piece.content {
            Content::Picture(packet) => self.write_picture(packet, time - self.start),
            Content::Sound { track, samples } => self.write_sound(track, &samples, time - self.start),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some((packet, pts)) = self.held.take() {
            self.muxer.write(0, packet, pts, self.picture_ticks)?;
        }
        for (soundtrack, _) in self.soundtracks {
            soundtrack.finish(&mut self.muxer)?;
        }
        self.muxer.finish()?;
        self.unattached.map_or(Ok(()), |recording| realign(&recording, Alignment::at(self.start)))
    }

    fn write_picture(&mut self, packet: Packet, seconds: f64) -> Result<()> {
        let mut pts = 0;
        if let Some((held, held_pts)) = self.held.take() {
            pts = ticks(seconds).max(held_pts + CLOSEST_PICTURES);
            self.muxer.write(0, held, held_pts, pts - held_pts)?;
        }
        self.held = Some((packet, pts));
        Ok(())
    }

    /// A sound card's clock drifts from any other, and a game's may stand still.
    fn write_sound(&mut self, track: usize, samples: &[Sample], seconds: f64) -> Result<()> {
        let (soundtrack, is_in_step) = &mut self.soundtracks[track];
        let lacking = soundtrack.short_of(seconds);
        let lacking = if *is_in_step && lacking.abs() <= SOUND_SLACK { 0 } else { lacking };
        *is_in_step = -lacking < samples.len() as i64;
        let silence = iter::repeat_n([0.0; 2], lacking.max(0) as usize);
        let kept = samples.iter().copied().skip((-lacking).max(0) as usize);
        soundtrack.write(silence.chain(kept), &mut self.muxer)
    }
}

fn ticks(seconds: f64) -> i64 {
    (seconds * f64::from(TICKS_A_SECOND)).round() as i64
}
