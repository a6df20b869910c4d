//! Mixing stretches of sound into one track.

use crate::sound::SoundReader;
use crate::{Result, SAMPLE_RATE, Sample, Sound};

/// Every cue fades at least this long, so that a cut does not click.
const SHORTEST_FADE_SECONDS: f64 = 0.003;
/// Above this level loud sums are eased towards full scale instead of being clipped.
const KNEE: f32 = 0.9;

/// A stretch of sound placed in an output. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// Where it starts on the sound's own clock.
    pub from: f64,
    /// Where it starts in the output.
    pub at: f64,
    /// In the output.
    pub length: f64,
    pub speed: f64,
    /// 1 leaves it as loud as it is.
    pub volume: f64,
    pub fade_in: f64,
    pub fade_out: f64,
    /// Starts again whenever it runs out.
    pub looped: bool,
    /// The output's sound track that it goes into, counted from 0.
    pub track: usize,
}

impl Cue {
    /// `length` seconds of `sound` from `from`, unchanged, at the start of the output.
    pub fn new(sound: Sound, from: f64, length: f64) -> Self {
        Self {
            sound,
            from,
            at: 0.0,
            length,
            speed: 1.0,
            volume: 1.0,
            fade_in: 0.0,
            fade_out: 0.0,
            looped: false,
            track: 0,
        }
    }

    /// As it is in an output that plays `speed` times as fast.
    pub fn hastened(self, speed: f64) -> Self {
        Self {
            at: self.at / speed,
            length: self.length / speed,
            speed: self.speed * speed,
            fade_in: self.fade_in / speed,
            fade_out: self.fade_out / speed,
            ..self
        }
    }

    fn gain(&self, elapsed: f64) -> f32 {
        let rising = elapsed / self.fade_in.max(SHORTEST_FADE_SECONDS);
        let falling = (self.length - elapsed) / self.fade_out.max(SHORTEST_FADE_SECONDS);
        (self.volume * rising.min(falling).clamp(0.0, 1.0)) as f32
    }
}

struct Voice {
    cue: Cue,
    /// Open only while it plays, so a long edit holds few files.
    reader: Option<SoundReader>,
    finished: bool,
}

impl Voice {
    /// The first may be asked for at any time, `elapsed` seconds into the cue.
    fn next_sample(&mut self, elapsed: f64) -> Result<Option<Sample>> {
        let Cue { sound, from, speed, looped, .. } = &self.cue;
        let skipped = match &mut self.reader {
            Some(reader) => match reader.next_sample()? {
                None if *looped => 0.0,
                sample => return Ok(sample),
            },
            None if *looped => elapsed * speed % sound.stated_seconds,
            None => elapsed * speed,
        };
        let reader = sound.read_from(from + skipped, *speed)?;
        self.reader.insert(reader).next_sample()
    }

    /// Adds itself to `block`, whose first sample is number `first` of the output.
    fn add_to(&mut self, block: &mut [Sample], first: i64) -> Result<()> {
        let start = (self.cue.at * f64::from(SAMPLE_RATE)).round() as i64;
        let skipped = (start - first).max(0) as usize;
        for (index, sum) in block.iter_mut().enumerate().skip(skipped) {
            let elapsed = (first + index as i64 - start) as f64 / f64::from(SAMPLE_RATE);
            let sample = if elapsed < self.cue.length { self.next_sample(elapsed)? } else { None };
            let Some([left, right]) = sample else {
                self.finished = true;
                break;
            };
            let gain = self.cue.gain(elapsed);
            *sum = [sum[0] + left * gain, sum[1] + right * gain];
        }
        Ok(())
    }
}

/// Adds up cues, whatever their tracks.
pub struct Mixer {
    voices: Vec<Voice>,
    mixed: i64,
}

impl Mixer {
    pub fn new(cues: Vec<Cue>) -> Self {
        Self::starting_at(cues, 0.0)
    }

    /// Leaves out the first `seconds` of the output.
    pub fn starting_at(cues: Vec<Cue>, seconds: f64) -> Self {
        let voices = cues.into_iter().map(|cue| Voice { cue, reader: None, finished: false });
        Self { voices: voices.collect(), mixed: (seconds * f64::from(SAMPLE_RATE)).round() as i64 }
    }

    /// Where in the output the next block starts.
    pub fn seconds(&self) -> f64 {
        self.mixed as f64 / f64::from(SAMPLE_RATE)
    }

    pub fn next_block(&mut self, samples: usize) -> Result<Vec<Sample>> {
        let mut block = vec![[0.0; 2]; samples];
        for voice in &mut self.voices {
            voice.add_to(&mut block, self.mixed)?;
        }
        self.voices.retain(|voice| !voice.finished);
        self.mixed += samples as i64;
        for level in block.as_flattened_mut() {
            if level.abs() > KNEE {
                let eased = ((level.abs() - KNEE) / (1.0 - KNEE)).tanh();
                *level = (KNEE + eased * (1.0 - KNEE)).copysign(*level);
            }
        }
        Ok(block)
    }
}
