//! FFmpeg's input devices.

use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Error as Av, Format, device, format};

/// Opens one of FFmpeg's input devices. What it reads to learn its format is thrown away, being stale.
pub(super) fn open_device(kind: &str, name: &str, options: &[(&str, &str)]) -> Result<Input, Av> {
    crate::media::start_ffmpeg();
    let is_wanted = |format: &Format| format.name() == kind;
    let mut devices = device::input::video().chain(device::input::audio());
    let device = devices.find(is_wanted).ok_or(Av::DemuxerNotFound)?;
    let options = options.iter().chain(&[("probesize", "32"), ("fflags", "nobuffer")]).collect();
    Ok(format::open_with(name, &device, options)?.input())
}
