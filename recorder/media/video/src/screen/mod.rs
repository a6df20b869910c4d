//! Recording the screen with its sound, through FFmpeg's devices.
//!
//! A [`ScreenRecorder`]'s threads give [`Piece`]s, each with the instant that it is of. The caller says
//! where on its own clock that lies, and writes it to a [`ScreenFile`].
//!
//! Only `x11` knows the platform. Another one offers the same names, and is chosen below.

mod area;
mod file;
mod listen;
mod recorder;
mod watch;
mod x11;

pub use area::{Area, Region};
pub use file::ScreenFile;
pub use recorder::{Counts, Piece, ScreenRecorder, ScreenSettings};
use x11 as platform;

use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Error as Av, Format, device, format};

/// Opens one of FFmpeg's input devices. What it reads to learn its format is thrown away, being stale.
fn open_device(kind: &str, name: &str, options: &[(&str, &str)]) -> Result<Input, Av> {
    crate::media::start_ffmpeg();
    let is_wanted = |format: &Format| format.name() == kind;
    let mut devices = device::input::video().chain(device::input::audio());
    let device = devices.find(is_wanted).ok_or(Av::DemuxerNotFound)?;
    let options = options.iter().chain(&[("probesize", "32"), ("fflags", "nobuffer")]).collect();
    Ok(format::open_with(name, &device, options)?.input())
}
