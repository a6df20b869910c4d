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

/// A stream's codec, and the unit of its timestamps.
pub(crate) type Track = (Parameters, Rational);

pub(crate) struct Muxer {
    output: Output,
    path: PathBuf,
    time_bases: Vec<Rational>,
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

    /// An MP4 as browsers and YouTube want it: the index first, and no edit list.
    pub fn index_first(path: &Path, tracks: Vec<Track>, tag: Tag) -> Result<Self> {
        let output = format::output_as(&file_url(path)?, "mp4");
        let options = [("movflags", "faststart"), ("use_editlist", "0")];
        Self::start(path, output, tracks, Some(tag), &options)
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
        Ok(Self { output, path: path.to_owned(), time_bases })
    }

    /// Nothing that Botscope writes is reordered, so a packet is decoded when it is shown.
    pub fn write(&mut self, track: usize, mut packet: Packet, pts: i64, length: i64) -> Result<()> {
        packet.set_stream(track);
        packet.set_pts(Some(pts));
        packet.set_dts(Some(pts));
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
        let file = File::options().append(true).open(&self.path);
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
            Av::Other { errno } => io::Error::from_raw_os_error(errno),
            _ => io::Error::other(error),
        })
    }
}
