//! The sound of Linux and its like, through PulseAudio or PipeWire.

use std::time::{Duration, Instant, SystemTime};

use ffmpeg_next::Packet;
use ffmpeg_next::format::context::Input;

use super::device::open_device;
use crate::{Error, Result, SAMPLE_RATE, Sample};

/// It gives 16-bit stereo, stamped with the system's time in microseconds.
pub struct SoundDevice(Input);

impl SoundDevice {
    /// What is being played.
    pub fn of_system() -> Result<Self> {
        Self::of_microphone("@DEFAULT_MONITOR@")
    }

    /// By its name, or `default`.
    pub fn of_microphone(name: &str) -> Result<Self> {
        // A fiftieth of a second at a time. The server would otherwise gather two seconds.
        let (rate, bytes) = (SAMPLE_RATE.to_string(), (SAMPLE_RATE * 4 / 50).to_string());
        let options =
            [("name", "Botscope"), ("channels", "2"), ("sample_rate", &rate), ("fragment_size", &bytes)];
        open_device("pulse", name, &options).map(Self).map_err(Error::doing("open a sound device"))
    }

    /// What to try when one does not open.
    pub fn advice() -> String {
        "It needs PulseAudio or PipeWire, and `pactl list short sources` names the devices".to_owned()
    }

    /// Waits for a little sound, and tells when it began.
    pub fn read(&mut self) -> Result<(Instant, Vec<Sample>)> {
        let mut packet = Packet::empty();
        packet.read(&mut self.0).map_err(Error::doing("read a sound device"))?;
        let (pairs, _) = packet.data().unwrap_or_default().as_chunks::<2>().0.as_chunks::<2>();
        let level = |bytes| f32::from(i16::from_ne_bytes(bytes)) / 32_768.0;
        Ok((instant_of(packet.pts()), pairs.iter().map(|pair| pair.map(level)).collect()))
    }
}

/// Only the stamp's age is used, because the system's time may be set while we record.
fn instant_of(system_micros: Option<i64>) -> Instant {
    let stamp = SystemTime::UNIX_EPOCH + Duration::from_micros(system_micros.unwrap_or(0).max(0) as u64);
    let age = stamp.elapsed().ok().filter(|age| age.as_secs() < 60).unwrap_or_default();
    Instant::now().checked_sub(age).unwrap_or_else(Instant::now)
}
