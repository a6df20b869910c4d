//! A GIF of a video, with a palette chosen for it.

use std::path::Path;

use ffmpeg_next::codec::{self, Context, Parameters};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Packet, Rational, encoder, frame};

use crate::convert::rgba_frame;
use crate::error::received;
use crate::graph::Graph;
use crate::mux::Muxer;
use crate::writer::report;
use crate::{Error, Progress, Result, Size, Video};

/// A GIF counts time in hundredths of a second.
const TIME_BASE: Rational = Rational(1, 100);
const PICTURES: &str = "buffer@pictures";
const PALETTE: &str = "buffer@palette";
const SINK: &str = "buffersink@out";

/// Writes the file `source` to `out` as a looping GIF of `size`. It is read twice, first for the
/// palette, so memory does not grow with its length.
pub fn write_gif(source: &Path, out: &Path, size: Size, progress: Progress) -> Result<()> {
    let mut video = Video::of_file(source)?;
    let (times, end) = video.picture_times(video.span())?;
    let hundredths = |seconds: f64| (seconds * 100.0).round() as i64;
    let mut feed = |graph: &mut Graph, index: usize, pass: f64| {
        let (_, picture) = video.fitted_picture_at(times[index], size)?;
        let mut frame = rgba_frame(&picture, size);
        frame.set_pts(Some(hundredths(times[index])));
        graph.push(PICTURES, Some(&frame))?;
        report(progress, (pass + (index + 1) as f64 / times.len() as f64) / 2.0)
    };
    let pictures = format!("{PICTURES}=video_size={size}:pix_fmt=rgba:time_base=1/100");

    let mut chooser = Graph::new(&format!("{pictures},palettegen,{SINK}"))?;
    let mut palette = frame::Video::empty();
    for index in 0..times.len() {
        feed(&mut chooser, index, 0.0)?;
        chooser.pull(SINK, &mut palette)?;
    }
    chooser.push(PICTURES, None)?;
    chooser.pull(SINK, &mut palette)?;
    palette.set_pts(Some(0));

    // Ordered dither stays put from picture to picture, so still areas cost nothing.
    let mut mapper = Graph::new(&format!(
        "{pictures}[pictures];{PALETTE}=video_size=16x16:pix_fmt=bgra:time_base=1/100[palette];\
         [pictures][palette]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle,{SINK}"
    ))?;
    mapper.push(PALETTE, Some(&palette))?;
    mapper.push(PALETTE, None)?;
    let ends = times.iter().skip(1).chain([&end]).map(|end| hundredths(*end));
    let mut file = GifFile::create(out, size, ends)?;
    for index in 0..times.len() {
        feed(&mut mapper, index, 1.0)?;
        file.take_from(&mut mapper)?;
    }
    mapper.push(PICTURES, None)?;
    file.take_from(&mut mapper)?;
    file.muxer.finish()
}

struct GifFile<Ends> {
    encoder: encoder::video::Encoder,
    muxer: Muxer,
    /// When each picture ends.
    ends: Ends,
}

impl<Ends: Iterator<Item = i64>> GifFile<Ends> {
    fn create(path: &Path, size: Size, ends: Ends) -> Result<Self> {
        let gif = encoder::find(codec::Id::GIF).ok_or(Error::Missing("GIF encoder"))?;
        let opened = Context::new_with_codec(gif).encoder().video().and_then(|mut video| {
            video.set_width(size.width);
            video.set_height(size.height);
            video.set_format(Pixel::PAL8);
            video.set_time_base(TIME_BASE);
            video.open()
        });
        let encoder = opened.map_err(Error::doing("start the GIF encoder"))?;
        let muxer = Muxer::gif(path, (Parameters::from(&encoder), TIME_BASE))?;
        Ok(Self { encoder, muxer, ends })
    }

    fn take_from(&mut self, mapper: &mut Graph) -> Result<()> {
        loop {
            let mut frame = frame::Video::empty();
            if !mapper.pull(SINK, &mut frame)? {
                return Ok(());
            }
            self.encoder.send_frame(&frame).map_err(Error::doing("encode a GIF"))?;
            let mut packet = Packet::empty();
            if received(self.encoder.receive_packet(&mut packet), "encode a GIF")? {
                let start = packet.pts().unwrap_or_default();
                let length = self.ends.next().map_or(1, |end| end - start);
                self.muxer.write(0, packet, start, length)?;
            }
        }
    }
}
