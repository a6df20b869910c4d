//! One continuous AAC track of an output.

use ffmpeg_next::codec::{self, Context, Parameters};
use ffmpeg_next::format::{self, sample};
use ffmpeg_next::{ChannelLayout, Packet, Rational, encoder, frame};

use crate::error::received;
use crate::mux::{Muxer, Track};
use crate::{Error, Result, SAMPLE_RATE, Sample};

pub(crate) const USUAL_BITS_A_SECOND: usize = 192_000;
const BLOCK: usize = 1024;
const FORMAT: format::Sample = format::Sample::F32(sample::Type::Planar);

pub(crate) struct Soundtrack {
    /// In the file, where pictures are track 0.
    index: usize,
    encoder: encoder::audio::Encoder,
    /// Less than a block.
    waiting: Vec<Sample>,
    encoded: i64,
}

impl Soundtrack {
    /// The sound track with this number, counted from 0.
    pub fn new(number: usize, bits_a_second: usize) -> Result<Self> {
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
        Ok(Self { index: number + 1, encoder, waiting: Vec::new(), encoded: 0 })
    }

    pub fn track(&self) -> Track {
        (Parameters::from(&self.encoder), Rational(1, SAMPLE_RATE))
    }

    /// How many samples it lacks to reach `time`. Negative if it is past that.
    pub fn short_of(&self, time: f64) -> i64 {
        (time * f64::from(SAMPLE_RATE)).round() as i64 - self.encoded - self.waiting.len() as i64
    }

    pub fn write(&mut self, samples: impl IntoIterator<Item = Sample>, muxer: &mut Muxer) -> Result<()> {
        for sample in samples {
            self.waiting.push(sample);
            if self.waiting.len() == BLOCK {
                self.encode_waiting(muxer)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, muxer: &mut Muxer) -> Result<()> {
        if !self.waiting.is_empty() {
            self.encode_waiting(muxer)?;
        }
        self.encoder.send_eof().map_err(Error::doing("finish the sound"))?;
        self.drain(muxer)
    }

    fn encode_waiting(&mut self, muxer: &mut Muxer) -> Result<()> {
        let mut frame = frame::Audio::new(FORMAT, self.waiting.len(), ChannelLayout::STEREO);
        frame.set_rate(SAMPLE_RATE as u32);
        frame.set_pts(Some(self.encoded));
        for channel in 0..2 {
            for (target, sample) in frame.plane_mut::<f32>(channel).iter_mut().zip(&self.waiting) {
                *target = sample[channel];
            }
        }
        self.encoded += self.waiting.len() as i64;
        self.waiting.clear();
        self.encoder.send_frame(&frame).map_err(Error::doing("encode sound"))?;
        self.drain(muxer)
    }

    fn drain(&mut self, muxer: &mut Muxer) -> Result<()> {
        loop {
            let mut packet = Packet::empty();
            if !received(self.encoder.receive_packet(&mut packet), "encode sound")? {
                return Ok(());
            }
            // The first packet lies before 0, and sets the decoder up. Without it the sound is still in
            // step, but fades in over 21 ms.
            let (pts, length) = (packet.pts().unwrap_or_default(), packet.duration());
            if pts >= 0 || muxer.has_edit_list {
                muxer.write(self.index, packet, pts, length)?;
            }
        }
    }
}
