//! The sound of Windows, through cpal. FFmpeg has no way to hear what is being played there.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, InputCallbackInfo, Stream, StreamConfig};

use super::resample::Resampler;
use crate::{Error, Result, Sample};

/// When its first sample was heard, and the level of each channel in turn.
type Heard = Result<(Instant, Vec<f32>), cpal::Error>;

pub struct SoundDevice {
    heard: Receiver<Heard>,
    resampler: Resampler,
    _stream: Stream,
}

impl SoundDevice {
    /// What is being played. It gives nothing while all is silent.
    pub fn of_system() -> Result<Self> {
        let speakers = cpal::default_host().default_output_device();
        let speakers = speakers.ok_or_else(|| Error::Invalid("there are no speakers".to_owned()))?;
        Self::start(&speakers, speakers.default_output_config().map_err(failed)?.into())
    }

    /// By a part of its name, or `default`.
    pub fn of_microphone(name: &str) -> Result<Self> {
        let is_wanted = |(_, own): &(Device, String)| own.to_lowercase().contains(&name.to_lowercase());
        let microphone = match name {
            "default" => cpal::default_host().default_input_device(),
            _ => microphones().into_iter().find(is_wanted).map(|(device, _)| device),
        };
        let microphone =
            microphone.ok_or_else(|| Error::Invalid("there is no such microphone".to_owned()))?;
        Self::start(&microphone, microphone.default_input_config().map_err(failed)?.into())
    }

    /// What to try when one does not open.
    pub fn advice() -> String {
        let names = Vec::from_iter(microphones().into_iter().map(|(_, name)| format!("{name:?}")));
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("See Sound and Privacy in Windows' settings. Microphones: {names}")
    }

    /// Waits for a little sound, and tells when it began.
    pub fn read(&mut self) -> Result<(Instant, Vec<Sample>)> {
        let heard = self.heard.recv().map_err(|_| Error::Invalid("the device has stopped".to_owned()))?;
        let (at, levels) = heard.map_err(failed)?;
        Ok((at, self.resampler.convert(&levels)?))
    }

    /// Windows gives sound only in the form that the device mixes it in.
    fn start(device: &Device, config: StreamConfig) -> Result<Self> {
        let (sender, heard) = mpsc::channel();
        let failures = sender.clone();
        let hear = move |levels: &[f32], info: &InputCallbackInfo| {
            let age = info.timestamp().callback.saturating_duration_since(info.timestamp().capture);
            let _ = sender.send(Ok((Instant::now() - age.min(Duration::from_secs(1)), levels.to_vec())));
        };
        let fail = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged) {
                let _ = failures.send(Err(error));
            }
        };
        let resampler = Resampler::new(config.channels, config.sample_rate)?;
        let stream = device.build_input_stream(config, hear, fail, None).map_err(failed)?;
        stream.play().map_err(failed)?;
        Ok(Self { heard, resampler, _stream: stream })
    }
}

fn microphones() -> Vec<(Device, String)> {
    let devices = cpal::default_host().input_devices().into_iter().flatten();
    devices
        .filter_map(|device| Some((device.clone(), device.description().ok()?.name().to_owned())))
        .collect()
}

fn failed(error: cpal::Error) -> Error {
    Error::Invalid(error.to_string())
}
