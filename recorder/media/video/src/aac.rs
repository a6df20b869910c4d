//! An output's one continuous AAC track.

use ffmpeg_next::codec::{self, Context, Parameters};
use ffmpeg_next::format::{Sample, sample};
use ffmpeg_next::{ChannelLayout, Packet, Rational, encoder, frame};

use crate::error::received;
use crate::mix::Mixer;
use crate::mux::{Muxer, Track};
use crate::sound::SAMPLE_RATE;
use crate::{Cue, Error, Result};

const BLOCK: usize = 1024;
const FORMAT: Sample = Sample::F32(sample::Type::Planar);
/// Pictures are track 0.
const TRACK: usize = 1;

pub(crate) struct Soundtrack {
    mixer: Mixer,
    encoder: encoder::audio::Encoder,
    written: i64,
}

impl Soundtrack {
    pub fn new(cues: Vec<Cue>, bits_a_second: usize) -> Result<Self> {
        let aac = encoder::find_by_name("aac").ok_or(Error::Missing("AAC encoder"))?;
        let failed = || Error::doing("start the AAC encoder");
        let context = Context::new_with_codec(aac).encoder();
        let mut audio = context.audio().map_err(failed())?;
        audio.set_rate(SAMPLE_RATE);
        audio.set_channel_layout(ChannelLayout::STEREO);
        audio.set_format(FORMAT);
        audio.set_bit_rate(bits_a_second);
        audio.set_time_base((1, SAMPLE_RATE));
        audio.set_flags(codec::Flags::GLOBAL_HEADER);
        let encoder = audio.open().map_err(failed())?;
        // The encoder puts a block of silence first, and with no edit list players do not skip
        // it. Giving up our own first block (21 ms) keeps the rest exactly in step.
        let mut mixer = Mixer::new(cues);
        mixer.next_block(BLOCK)?;
        Ok(Self { mixer, encoder, written: 0 })
    }

    pub fn track(&self) -> Track {
        (Parameters::from(&self.encoder), Rational(1, SAMPLE_RATE))
    }

    /// Writes the whole blocks that end by `time`.
    pub fn write_until(&mut self, time: f64, muxer: &mut Muxer) -> Result<()> {
        while self.mixer.mixed() + BLOCK as i64 <= samples(time) {
            self.encode(BLOCK)?;
            self.drain(muxer, i64::MAX)?;
        }
        Ok(())
    }

    pub fn finish(mut self, end: f64, muxer: &mut Muxer) -> Result<()> {
        self.write_until(end, muxer)?;
        self.encode((samples(end) - self.mixer.mixed()).max(1) as usize)?;
        self.drain(muxer, samples(end))?;
        self.encoder.send_eof().map_err(Error::doing("finish the sound"))?;
        self.drain(muxer, samples(end))
    }

    fn encode(&mut self, count: usize) -> Result<()> {
        let mut frame = frame::Audio::new(FORMAT, count, ChannelLayout::STEREO);
        frame.set_rate(SAMPLE_RATE as u32);
        frame.set_pts(Some(self.mixer.mixed()));
        let block = self.mixer.next_block(count)?;
        for channel in 0..2 {
            for (target, sample) in frame.plane_mut::<f32>(channel).iter_mut().zip(&block) {
                *target = sample[channel];
            }
        }
        self.encoder.send_frame(&frame).map_err(Error::doing("encode sound"))
    }

    fn drain(&mut self, muxer: &mut Muxer, end: i64) -> Result<()> {
        loop {
            let mut packet = Packet::empty();
            if !received(self.encoder.receive_packet(&mut packet), "encode sound")? {
                return Ok(());
            }
            let length = (end - self.written).min(BLOCK as i64);
            if length > 0 {
                muxer.write(TRACK, packet, self.written, length)?;
                self.written += length;
            }
        }
    }
}

fn samples(seconds: f64) -> i64 {
    (seconds * f64::from(SAMPLE_RATE)).round() as i64
}
