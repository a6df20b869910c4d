//! A device's sound, of any rate and channels, as stereo at our own rate.

use ffmpeg_next::format::sample::Type;
use ffmpeg_next::{ChannelLayout, format, frame};

use crate::graph::Graph;
use crate::{Result, SAMPLE_RATE, Sample};

const SOURCE: &str = "abuffer@in";
const SINK: &str = "abuffersink@out";

pub(super) struct Resampler {
    graph: Graph,
    layout: ChannelLayout,
    rate: u32,
}

impl Resampler {
    pub fn new(channels: u16, rate: u32) -> Result<Self> {
        crate::media::start_ffmpeg();
        let layout = ChannelLayout::default(channels.into());
        let graph = Graph::new(&format!(
            "{SOURCE}=time_base=1/{rate}:sample_rate={rate}:sample_fmt=flt:channel_layout={:#x},\
             aresample={SAMPLE_RATE},aformat=sample_fmts=fltp:channel_layouts=stereo,{SINK}",
            layout.bits()
        ))?;
        Ok(Self { graph, layout, rate })
    }

    /// `levels` holds each channel in turn.
    pub fn convert(&mut self, levels: &[f32]) -> Result<Vec<Sample>> {
        let count = levels.len() / self.layout.channels().max(1) as usize;
        let mut samples = Vec::new();
        if count == 0 {
            return Ok(samples);
        }
        let mut heard = frame::Audio::new(format::Sample::F32(Type::Packed), count, self.layout);
        heard.set_rate(self.rate);
        for (bytes, level) in heard.data_mut(0).as_chunks_mut().0.iter_mut().zip(levels) {
            *bytes = level.to_ne_bytes();
        }
        self.graph.push(SOURCE, Some(&heard))?;
        loop {
            let mut stereo = frame::Audio::empty();
            if !self.graph.pull(SINK, &mut stereo)? {
                return Ok(samples);
            }
            samples.extend(
                stereo
                    .plane::<f32>(0)
                    .iter()
                    .zip(stereo.plane::<f32>(1))
                    .map(|(left, right)| [*left, *right]),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_of_surround_sound_is_a_second_of_stereo_with_its_sides_kept() {
        let mut resampler = Resampler::new(6, 44_100).unwrap();
        let only_left = [0.5, 0.0, 0.0, 0.0, 0.0, 0.0].repeat(441);
        let samples = Vec::from_iter((0..100).flat_map(|_| resampler.convert(&only_left).unwrap()));
        assert!((47_950..=48_000).contains(&samples.len()), "{}", samples.len());
        assert!(samples[100..].iter().all(|[left, right]| *left > 0.1 && right.abs() < 1e-4));
    }
}
