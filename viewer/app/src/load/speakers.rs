//! The system's sound device, as a queue of samples.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use botscope_video::{SAMPLE_RATE, Sample};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, OutputCallbackInfo, Stream, StreamConfig};

/// What the device is asked to take at a time. It is about 20 ms, so that a pause is heard at once.
const PERIOD: u32 = 1024;

pub struct Speakers {
    queue: Arc<Mutex<Queue>>,
    _stream: Stream,
}

#[derive(Default)]
struct Queue {
    samples: VecDeque<Sample>,
    /// How far the device is between the first sample and the second, if it has another rate.
    between: f64,
    /// When the first sample will be heard. Unknown until the device has asked for some.
    next_heard: Option<Instant>,
    is_lost: bool,
}

impl Speakers {
    pub fn open() -> Result<Self> {
        let device = cpal::default_host().default_output_device().context("there is no sound device")?;
        let queue = Arc::<Mutex<Queue>>::default();
        let start = |config: StreamConfig| {
            let (playing, failing) = (queue.clone(), queue.clone());
            let fill = move |levels: &mut [f32], info: &OutputCallbackInfo| {
                let delay = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
                lock(&playing).fill(levels, config.channels.into(), config.sample_rate.into(), delay);
            };
            let fail = move |error: cpal::Error| {
                let is_passing = matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged);
                lock(&failing).is_lost |= !is_passing;
            };
            device.build_output_stream(config, fill, fail, None)
        };
        let ours = StreamConfig {
            channels: 2,
            sample_rate: SAMPLE_RATE as u32,
            buffer_size: BufferSize::Fixed(PERIOD),
        };
        let stream = start(ours).or_else(|_| start(device.default_output_config()?.into()))?;
        stream.play()?;
        Ok(Self { queue, _stream: stream })
    }

    /// When a sample that is added now will be heard.
    pub fn next_turn(&self) -> Option<Instant> {
        let queue = lock(&self.queue);
        Some(queue.next_heard? + length(queue.samples.len()))
    }

    pub fn queued(&self) -> Duration {
        length(lock(&self.queue).samples.len())
    }

    pub fn add(&self, samples: Vec<Sample>) {
        lock(&self.queue).samples.extend(samples);
    }

    pub fn clear(&self) {
        lock(&self.queue).samples.clear();
    }

    /// As when headphones are pulled out.
    pub fn is_lost(&self) -> bool {
        lock(&self.queue).is_lost
    }
}

impl Queue {
    /// The first of `levels` will be heard after `delay`.
    fn fill(&mut self, levels: &mut [f32], channels: usize, rate: f64, delay: Duration) {
        let filled = Duration::from_secs_f64((levels.len() / channels) as f64 / rate);
        self.next_heard = Some(Instant::now() + delay + filled);
        levels.fill(0.0);
        for frame in levels.chunks_mut(channels) {
            let (Some(now), Some(next)) = (self.samples.front(), self.samples.get(1)) else { break };
            let [left, right] = [0, 1].map(|side| now[side] + (next[side] - now[side]) * self.between as f32);
            match frame {
                [only] => *only = (left + right) / 2.0,
                _ => frame[..2].copy_from_slice(&[left, right]),
            }
            self.between += f64::from(SAMPLE_RATE) / rate;
            self.samples.drain(..(self.between as usize).min(self.samples.len()));
            self.between = self.between.fract();
        }
    }
}

fn length(samples: usize) -> Duration {
    Duration::from_secs_f64(samples as f64 / f64::from(SAMPLE_RATE))
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played<const LEVELS: usize>(channels: usize, rate: f64) -> [f32; LEVELS] {
        let samples = [0.0, 2.0, 4.0, 6.0].map(|level| [level, 0.0]).into();
        let mut levels = [9.0; LEVELS];
        Queue { samples, ..Queue::default() }.fill(&mut levels, channels, rate, Duration::ZERO);
        levels
    }

    #[test]
    fn a_device_may_have_any_rate_and_channels_and_gets_silence_at_the_end() {
        assert_eq!(played(1, 96_000.0), [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 0.0]);
        assert_eq!(played(3, 24_000.0), [0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    }
}
