//! FFmpeg's input devices.

use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Error as Av, Format, device, format};

use crate::Size;

/// A device that gives a picture whenever it is read. `place` says of what.
pub(super) fn open_screen(
    kind: &str,
    name: &str,
    size: Size,
    has_pointer: bool,
    place: &[(&str, &str)],
) -> Result<Input, Av> {
    let size = size.to_string();
    let usual = [
        ("video_size", size.as_str()),
        ("draw_mouse", if has_pointer { "1" } else { "0" }),
        // So fast that it never waits: the caller keeps the pace.
        ("framerate", "10000"),
    ];
    open_device(kind, name, &[&usual, place].concat())
}

/// Opens one of FFmpeg's input devices. What it reads to learn its format is thrown away, being stale.
pub(super) fn open_device(kind: &str, name: &str, options: &[(&str, &str)]) -> Result<Input, Av> {
    crate::media::start_ffmpeg();
    let is_wanted = |format: &Format| format.name() == kind;
    let mut devices = device::input::video().chain(device::input::audio());
    let device = devices.find(is_wanted).ok_or(Av::DemuxerNotFound)?;
    let options = options.iter().chain(&[("probesize", "32"), ("fflags", "nobuffer")]).collect();
    Ok(format::open_with(name, &device, options)?.input())
}
