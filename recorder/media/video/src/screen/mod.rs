//! Recording the screen with its sound.
//!
//! A [`ScreenRecorder`]'s threads give [`Piece`]s, each with the instant that it is of. The caller says
//! where on its own clock that lies, and writes it to a [`ScreenFile`].
//!
//! Each platform has a file for its pictures and one for its sound. They offer the same names.

mod area;
#[cfg_attr(unix, path = "x11.rs")]
#[cfg_attr(windows, path = "gdi.rs")]
mod desktop;
mod device;
mod file;
mod listen;
mod piece;
mod recorder;
#[cfg(any(windows, test))]
mod resample;
#[cfg_attr(unix, path = "pulse.rs")]
#[cfg_attr(windows, path = "wasapi.rs")]
mod sound_device;
mod watch;

pub use area::{Area, Region};
pub use file::ScreenFile;
pub use piece::Piece;
pub use recorder::{Counts, ScreenRecorder, ScreenSettings};
