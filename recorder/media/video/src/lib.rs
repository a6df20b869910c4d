//! Video in and out: capture, frame-exact decoding and cutting. Internal to Botscope.
//!
//! This is the only crate that uses FFmpeg, and it knows no traces. Every time here is in seconds
//! on a video's *clock*: a recording's video uses the recording's clock, on which a frame lies at
//! `frame / tick_hz`, and a bare file counts from its first picture.
//!
//! - [`Capture`] writes a recording's video, and [`attach`] adds another recorder's.
//! - [`ScreenRecorder`] films any program's window, and [`ScreenFile`] writes that.
//! - [`Video`] gives the picture for any time, from a folder, a file or a server.
//! - [`Writer`] makes an MP4, copying what it can; [`remux`], [`shrink`] and [`write_gif`] use it
//!   or start from its output.

mod aac;
mod alignment;
mod attach;
mod attached;
mod avc;
mod boxes;
mod capture;
mod convert;
mod decode;
mod demux;
mod error;
mod folder;
mod gif;
mod graph;
mod h264;
mod hdr;
mod media;
mod mix;
mod mux;
mod picture;
mod playlist;
mod rate;
mod recode;
mod remote;
mod screen;
mod sound;
mod splice;
mod tag;
mod video;
mod writer;

pub use alignment::Alignment;
pub use attach::{Pair, PicturePlace, attach, has_attached, realign};
pub use capture::{Capture, CaptureSettings, Pace};
pub use error::{Error, Result};
pub use folder::{ATTACHED_VIDEO, VIDEO_FOLDER, VideoFile, is_video_file_name, video_files};
pub use gif::write_gif;
pub use mix::{Cue, Mixer};
pub use picture::{Picture, Size};
pub use recode::{remux, shrink};
pub use remote::RemoteFile;
pub use screen::{Area, Counts, Piece, Region, ScreenFile, ScreenRecorder, ScreenSettings};
pub use sound::{SAMPLE_RATE, Sample, Sound};
pub use splice::Shot;
pub use video::Video;
pub use writer::{Progress, Writer, WriterSettings, Written};

use media::Media;
