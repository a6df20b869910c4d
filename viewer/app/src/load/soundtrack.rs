//! A video's sound tracks, to play and to measure.

use std::sync::Arc;

use botscope_video::{Alignment, Cue, Mixer, SAMPLE_RATE, Sound, Video};

/// A waveform has this many levels to the second.
pub const LEVELS_A_SECOND: usize = 100;

#[derive(Clone, PartialEq)]
pub struct Soundtrack {
    sounds: Vec<Sound>,
    /// Where the video lay when it was opened.
    pub alignment: Alignment,
    /// On the file's own clock.
    pub seconds: f64,
}

impl Soundtrack {
    /// `None` if the video is silent.
    pub fn of(video: &Video) -> Option<Self> {
        let (sounds, alignment) = (video.sounds(), video.alignment());
        let seconds = alignment.file_time(video.span().end);
        (!sounds.is_empty()).then_some(Self { sounds, alignment, seconds })
    }

    pub fn tracks(&self) -> usize {
        self.sounds.len()
    }

    /// All its tracks, on a clock where the video lies at `alignment`.
    pub fn cues(&self, alignment: Alignment) -> Arc<[Cue]> {
        let Alignment { start, scale } = alignment;
        let cue = |sound: &Sound| Cue::new(sound.clone().realigned(alignment), start, self.seconds * scale);
        self.sounds.iter().map(|sound| Cue { at: start, ..cue(sound) }).collect()
    }
}

/// Measures how loud stretches of a sound are. One that follows the last costs no seek.
#[derive(Default)]
pub struct Meter(Option<(Soundtrack, usize, Mixer)>);

impl Meter {
    /// `count` peaks from the one with the number `first`, each from 0 to 255.
    pub fn levels(&mut self, sound: &Soundtrack, first: usize, count: usize) -> Vec<u8> {
        let mut mixer = match self.0.take() {
            Some((measured, next, mixer)) if measured == *sound && next == first => mixer,
            _ => {
                let cues = sound.cues(Alignment::at(0.0)).to_vec();
                Mixer::starting_at(cues, first as f64 / LEVELS_A_SECOND as f64)
            }
        };
        let level = |_| {
            // Sound that cannot be read is drawn as silence. Playing it tells why.
            let block = mixer.next_block(SAMPLE_RATE as usize / LEVELS_A_SECOND).ok()?;
            let peak = block.as_flattened().iter().fold(0.0, |peak: f32, level| peak.max(level.abs()));
            // The root leaves quiet sounds in sight.
            Some((peak.sqrt() * 255.0) as u8)
        };
        let mut levels = Vec::from_iter((0..count).map_while(level));
        self.0 = (levels.len() == count).then(|| (sound.clone(), first + count, mixer));
        levels.resize(count, 0);
        levels
    }
}
