//! Putting coded pictures and sound in a file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ffmpeg_next::codec::{self, Parameters};
use ffmpeg_next::format::context::{Output, StreamIo};
use ffmpeg_next::{Dictionary, Error as Av, Packet, Rational, encoder, format};

use crate::tag::Tag;
use crate::{Error, Result};

/// How much video is gathered before it reaches the file, which is what a killed game loses.
const FRAGMENT_MICROS: &str = "100000";

/// The same for the screen, whose file is one however long it gets, and is opened fragment by fragment.
const SCREEN_FRAGMENT_MILLIS: u32 = 250;

/// A stream's codec, and the unit of its timestamps.
pub(crate) type Track = (Parameters, Rational);

pub(crate) struct Muxer {
    output: Output,
    path: PathBuf,
    time_bases: Vec<Rational>,
    /// Only then may a packet be decoded before time 0.
    pub has_edit_list: bool,
}

impl Muxer {
    /// An MP4 that plays however early it is cut off. It is given no way to seek, so bytes once
    /// written never change, and an uploader can follow it.
    pub fn fragmented(path: &Path, pictures: Track, tag: Tag) -> Result<Self> {
        let file = File::create_new(path).map_err(Error::file(path))?;
        let output =
            StreamIo::from_write(file).and_then(|io| format::output_to_stream(io, None, Some("mp4")));
        let options = [
            ("movflags", "empty_moov+default_base_moof+skip_trailer"),
            ("frag_duration", FRAGMENT_MICROS),
            ("flush_packets", "1"),
        ];
        Self::start(path, output, vec![pictures], Some(tag), &options)
    }

    /// As [`fragmented`](Self::fragmented), with sound. A name that ends in `.mkv` makes it Matroska, which
    /// gets an index when it is finished.
    pub fn of_screen(path: &Path, tracks: Vec<Track>, tag: Tag) -> Result<Self> {
        let file = File::create_new(path).map_err(Error::file(path))?;
        let (stream, container) = match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mkv")) {
            true => (StreamIo::from_write_seek(file), "matroska"),
            false => (StreamIo::from_write(file), "mp4"),
        };
        let output = stream.and_then(|io| format::output_to_stream(io, None, Some(container)));
        let (millis, micros) = (SCREEN_FRAGMENT_MILLIS.to_string(), format!("{SCREEN_FRAGMENT_MILLIS}000"));
        let options = [
            ("movflags", "empty_moov+default_base_moof+skip_trailer"),
            ("frag_duration", micros.as_str()),
            ("cluster_time_limit", millis.as_str()),
            // Pictures do not wait for a sound device that has stalled.
            ("max_interleave_delta", FRAGMENT_MICROS),
            ("flush_packets", "1"),
        ];
        Self::start(path, output, tracks, Some(tag), &options)
    }

    /// An MP4 as browsers and YouTube want it, with its index first. Sound and reordered pictures start
    /// before time 0, and need the edit list that says so.
    pub fn index_first(path: &Path, tracks: Vec<Track>, tag: Tag, has_edit_list: bool) -> Result<Self> {
        let output = format::output_as(&file_url(path)?, "mp4");
        let options = [("movflags", "faststart"), ("use_editlist", if has_edit_list { "1" } else { "0" })];
        Ok(Self { has_edit_list, ..Self::start(path, output, tracks, Some(tag), &options)? })
    }

    pub fn gif(path: &Path, pictures: Track) -> Result<Self> {
        let output = format::output_as(&file_url(path)?, "gif");
        Self::start(path, output, vec![pictures], None, &[])
    }

    fn start(
        path: &Path,
        output: Result<Output, Av>,
        tracks: Vec<Track>,
        tag: Option<Tag>,
        options: &[(&str, &str)],
    ) -> Result<Self> {
        let mut output = output.map_err(unwritable(path))?;
        let time_bases = tracks.iter().map(|(_, time_base)| *time_base).collect();
        for (parameters, time_base) in tracks {
            let no_codec = encoder::find(codec::Id::None);
            let mut stream = output.add_stream(no_codec).map_err(unwritable(path))?;
            stream.set_parameters(parameters);
            stream.set_time_base(time_base);
        }
        if let Some(json) = tag.and_then(|tag| serde_json::to_string(&tag).ok()) {
            output.set_metadata(Dictionary::from_iter([("comment", json.as_str())]));
        }
        output.write_header_with(options.iter().collect()).map_err(unwritable(path))?;
        Ok(Self { output, path: path.to_owned(), time_bases, has_edit_list: false })
    }

    /// A packet that is decoded when it is shown.
    pub fn write(&mut self, track: usize, mut packet: Packet, pts: i64, length: i64) -> Result<()> {
        packet.set_pts(Some(pts));
        packet.set_dts(Some(pts));
        self.write_stamped(track, packet, length)
    }

    /// A packet that has both its timestamps.
    pub fn write_stamped(&mut self, track: usize, mut packet: Packet, length: i64) -> Result<()> {
        packet.set_stream(track);
        packet.set_duration(length);
        packet.set_position(-1);
        if let Some(stream) = self.output.stream(track) {
            packet.rescale_ts(self.time_bases[track], stream.time_base());
        }
        packet.write_interleaved(&mut self.output).map_err(unwritable(&self.path))
    }

    pub fn finish(mut self) -> Result<()> {
        self.output.write_trailer().map_err(unwritable(&self.path))?;
        drop(self.output);
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.sync_all()).map_err(Error::file(&self.path))
    }
}

/// With its scheme, so that a colon in a name is not taken for one.
fn file_url(path: &Path) -> Result<String> {
    match path.to_str().filter(|text| !text.contains('\0')) {
        Some(text) => Ok(format!("file:{text}")),
        None => Err(Error::Invalid(format!(
            "{}: FFmpeg writes only to paths that are valid Unicode",
            path.display()
        ))),
    }
}

fn unwritable(path: &Path) -> impl FnOnce(Av) -> Error {
    move |error| {
        Error::file(path)(match error {
            Av::Other { errno } => botscope_platform::c_error(errno),
            _ => io::Error::other(error),
        })
    }
}
