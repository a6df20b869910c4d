//! Writing a timeline as one MP4, GIF or PNG.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use botscope_edit::{ByteSize, Camera, Format};
use botscope_video::{Picture, Progress, Shot, Size, Writer, WriterSettings, Written, shrink, write_gif};

use crate::error::refuse;
use crate::timeline::{Content, Take, Timeline};
use crate::{Clip, Error, Result};

/// A GIF that has to be smaller than this to fit shows nothing.
const NARROWEST_GIF: u32 = 64;

impl Clip {
    /// `path` is in a folder of the export's own, so there is room for a draft beside it.
    pub(crate) fn encode(
        &mut self,
        timeline: &Timeline,
        format: Format,
        path: &Path,
        progress: Progress,
    ) -> Result<Written> {
        self.painter.forget_takes();
        let limit = self.list.output.max_size;
        let may_scale = self.list.output.size.is_none();
        let draft = path.with_extension("draft");
        let written = match (format, limit) {
            (Format::Png, _) => self.write_png(timeline, path)?,
            (Format::Mp4, None) => self.write_mp4(timeline, path, true, progress)?,
            (Format::Mp4, Some(ByteSize(most))) => {
                let mut written = self.write_mp4(timeline, path, true, &mut |done| progress(done / 2.0))?;
                if size_of(path)? > most {
                    botscope_platform::rename(path, &draft).map_err(Error::file(path))?;
                    shrink(&draft, path, most, may_scale, &mut |done| progress(0.5 + done / 2.0))?;
                    written = Written { copied: 0, encoded: written.copied + written.encoded };
                }
                written
            }
            (Format::Gif, _) => {
                let written = self.write_mp4(timeline, &draft, false, &mut |done| progress(done / 2.0))?;
                let limit = limit.filter(|_| may_scale);
                fit_gif(&draft, path, timeline.size, limit, &mut |done| progress(0.5 + done / 2.0))?;
                Written { copied: 0, encoded: written.copied + written.encoded }
            }
        };
        if draft.exists() {
            fs::remove_file(&draft).map_err(Error::file(&draft))?;
        }
        if let Some(limit) = limit.filter(|limit| size_of(path).is_ok_and(|bytes| bytes > limit.0)) {
            refuse!("this {} does not fit in {limit}: allow more, or make it smaller", format.extension());
        }
        Ok(written)
    }

    fn write_mp4(
        &mut self,
        timeline: &Timeline,
        path: &Path,
        with_sound: bool,
        progress: Progress,
    ) -> Result<Written> {
        let cues = if with_sound { self.cues(timeline) } else { Vec::new() };
        let settings = WriterSettings { size: timeline.size, rate: timeline.rate, cues };
        let copied = timeline.takes.iter().find_map(|take| self.plain_source(take));
        let mut writer = match copied.and_then(|source| self.painter.sources[source].video.as_mut()) {
            Some(video) => Writer::create_for(video, path, settings)?,
            None => Writer::create(path, settings)?,
        };
        let length = timeline.length();
        for (index, take) in timeline.takes.iter().enumerate() {
            let source = self.plain_source(take);
            let is_untouched =
                |shot: &Shot| shot.at >= take.overlap - 1e-6 && take.brightness(shot.at) >= 1.0;
            for run in timeline.own_shots(index).chunk_by(|a, b| is_untouched(a) == is_untouched(b)) {
                let shots = Vec::from_iter(run.iter().map(|shot| Shot { at: take.start + shot.at, ..*shot }));
                let video = source.and_then(|source| self.painter.sources[source].video.as_mut());
                if let Some(video) = video.filter(|_| is_untouched(&run[0])) {
                    let (from, to) = (shots[0].at, shots[shots.len() - 1].at);
                    writer
                        .append(video, &shots, &mut |done| progress((from + (to - from) * done) / length))?;
                    continue;
                }
                for shot in shots {
                    writer.write(&self.painter.picture(&self.parts, timeline, shot.at)?, shot.at)?;
                    if !progress(shot.at / length) {
                        return Err(Error::Cancelled);
                    }
                }
            }
        }
        Ok(writer.finish(length)?)
    }

    /// The source whose video a take shows with nothing added.
    fn plain_source(&self, take: &Take) -> Option<usize> {
        match take.content {
            Content::Part { index, from_video: true } if self.parts[index].look.adds_nothing() => {
                Some(self.parts[index].source)
            }
            _ => None,
        }
    }

    /// The first picture of the first part, or the best of its incident.
    fn write_png(&mut self, timeline: &Timeline, path: &Path) -> Result<Written> {
        for (number, take) in timeline.takes.iter().enumerate() {
            let Content::Part { index, .. } = take.content else { continue };
            let part = &self.parts[index];
            let picture = match &part.look.shot {
                Some(shot) if part.part.from.is_none() && part.part.camera != Some(Camera::Recorded) => {
                    self.painter.moment(part, shot, timeline.size)?
                }
                Some(_) if part.part.from.is_none() => {
                    self.painter.unfaded(&self.parts, timeline, number, take.source_at(take.length * 0.6))?
                }
                _ => self.painter.unfaded(&self.parts, timeline, number, take.source_at(0.0))?,
            };
            save_png(&picture, path).map_err(Error::file(path))?;
            break;
        }
        Ok(Written { copied: 0, encoded: 1 })
    }
}

/// Makes the pictures smaller until the file fits, or they are too small to be of use.
fn fit_gif(
    draft: &Path,
    path: &Path,
    mut size: Size,
    limit: Option<ByteSize>,
    progress: Progress,
) -> Result<()> {
    loop {
        write_gif(draft, path, size, progress)?;
        let room = limit.map_or(f64::MAX, |limit| limit.0 as f64) / size_of(path)? as f64;
        if room >= 1.0 || size.width <= NARROWEST_GIF {
            return Ok(());
        }
        let scale = (room.sqrt() * 0.92).max(f64::from(NARROWEST_GIF) / f64::from(size.width));
        let scaled = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        size = Size::new(scaled(size.width), scaled(size.height));
    }
}

pub(crate) fn save_png(picture: &Picture, path: &Path) -> io::Result<()> {
    let Size { width, height } = picture.size();
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgb);
    let rgb: Vec<u8> = picture.rgba().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}

fn size_of(path: &Path) -> Result<u64> {
    Ok(path.metadata().map_err(Error::file(path))?.len())
}
