//! Whole videos written again: as one file for browsers, or to fit a size.

use std::path::Path;

use crate::h264::Quality;
use crate::writer::Tuning;
use crate::{Alignment, Cue, Error, Progress, Result, Shot, Size, Video, Writer, WriterSettings};

/// Below this many bits a pixel, a smaller picture looks better than a blocky one.
const FEWEST_BITS_A_PIXEL: f64 = 0.02;
const FEWEST_PICTURE_BITS_A_SECOND: f64 = 12_000.0;
const ATTEMPTS: usize = 5;

/// Writes a recording's video to `out` as one MP4 with its index first, and says where that lies
/// on the recording's clock; `None` if there is no video. Captured video is copied. An attached
/// one is encoded again, because a browser may not play what it holds.
///
/// After an error `out` may be a part of a file.
pub fn remux(recording: &Path, out: &Path, progress: Progress) -> Result<Option<Alignment>> {
    let Some(mut video) = Video::of_recording(recording)? else {
        return Ok(None);
    };
    let alignment = Alignment::at(video.span().start);
    let tuning = Tuning { alignment: Some(alignment), ..Tuning::default() };
    let size = video.size();
    rewrite(&mut video, out, size, tuning, progress)?;
    Ok(Some(alignment))
}

/// Encodes the file `source` again as `out`, in at most `most_bytes`. Pictures get smaller where
/// that helps, if `may_scale`.
pub fn shrink(source: &Path, out: &Path, most_bytes: u64, may_scale: bool, progress: Progress) -> Result<()> {
    let mut video = Video::of_file(source)?;
    let seconds = video.span().end;
    let index_bytes = 2000.0 + seconds * (video.rate() * 12.0 + 400.0);
    let bits = (most_bytes as f64 * 0.97 - index_bytes) * 8.0 / seconds;
    let sound_bits = match video.sound() {
        Some(_) => (bits / 6.0).clamp(24_000.0, 128_000.0),
        None => 0.0,
    };
    let mut picture_bits = bits - sound_bits;
    for _ in 0..ATTEMPTS {
        if picture_bits < FEWEST_PICTURE_BITS_A_SECOND {
            break;
        }
        let mut size = video.size();
        let affordable = picture_bits / video.rate() / FEWEST_BITS_A_PIXEL;
        if may_scale && affordable < size.pixels() as f64 {
            let scale = (affordable / size.pixels() as f64).sqrt();
            let scaled = |side: u32| (f64::from(side) * scale).ceil() as u32;
            size = Size::new(scaled(size.width), scaled(size.height));
        }
        let tuning = Tuning {
            quality: Quality::Budget(picture_bits as usize),
            sound_bits_a_second: sound_bits as usize,
            alignment: None,
        };
        rewrite(&mut video, out, size, tuning, progress)?;
        let bytes = out.metadata().map_err(Error::file(out))?.len();
        if bytes <= most_bytes {
            return Ok(());
        }
        picture_bits *= 0.92 * most_bytes as f64 / bytes as f64;
    }
    Err(Error::Invalid(format!(
        "{seconds:.1} s of video do not fit in {most_bytes} bytes: allow more, or keep less"
    )))
}

fn rewrite(video: &mut Video, out: &Path, size: Size, tuning: Tuning, progress: Progress) -> Result<()> {
    let span = video.span();
    let length = span.end - span.start;
    let cues = video.sound().map(|sound| Cue::new(sound, span.start, length));
    let settings = WriterSettings { size, rate: video.rate(), cues: Vec::from_iter(cues) };
    let (times, _) = video.picture_times(span.clone())?;
    let shot = |source: f64| Shot { source, at: source - span.start };
    let shots: Vec<_> = times.into_iter().map(shot).collect();
    let mut writer = Writer::tuned(out, settings, tuning)?;
    writer.append(video, &shots, progress)?;
    writer.finish(length).map(drop)
}
