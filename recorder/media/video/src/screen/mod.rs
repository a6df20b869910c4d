//! Recording the screen with its sound, through FFmpeg's devices.
//!
//! A [`ScreenRecorder`]'s threads give [`Piece`]s, each with the instant that it is of. The caller says
//! where on its own clock that lies, and writes it to a [`ScreenFile`].
//!
//! Only `x11` knows the platform. Another one offers the same names, and is chosen below.

mod area;
mod device;
mod file;
mod listen;
mod piece;
mod recorder;
mod watch;
mod x11;

pub use area::{Area, Region};
pub use file::ScreenFile;
pub use piece::Piece;
pub use recorder::{Counts, ScreenRecorder, ScreenSettings};
use x11 as platform;
