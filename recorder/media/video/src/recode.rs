//! Whole videos written again: as one file for browsers, or to fit a size.

use std::fs;
use std::path::Path;

use crate::h264::Quality;
use crate::writer::Tuning;
use crate::{Alignment, Cue, Error, Progress, Result, Shot, Size, Video, Writer, WriterSettings};

/// Below this many bits a pixel, a smaller picture looks better than a blocky one.
const FEWEST_BITS_A_PIXEL: f64 = 0.02;
const FEWEST_PICTURE_BITS_A_SECOND: f64 = 12_000.0;
const ATTEMPTS: i32 = 5;
/// Shares of a size limit: one that is not worth another attempt, and what the next one aims at.
const FULL_ENOUGH: f64 = 0.85;
const AIM: f64 = 0.94;

/// Writes a recording's video to `out` as one MP4 with its index first, and says where that lies
/// on the recording's clock; `None` if there is no video. Botscope's own video is copied. Any
/// other is encoded again, because a browser may not play what it holds.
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

/// Encodes the file `source` again as `out`, in nearly but at most `most_bytes`. Pictures get
/// smaller where that helps, if `may_scale`. Attempts are written beside `out`.
pub fn shrink(source: &Path, out: &Path, most_bytes: u64, may_scale: bool, progress: Progress) -> Result<()> {
    let mut video = Video::of_file(source)?;
    let seconds = video.span().end;
    let index_bytes = 2000.0 + seconds * (video.rate() * 12.0 + 400.0 * video.sounds().len().max(1) as f64);
    let bits = (most_bytes as f64 * 0.97 - index_bytes) * 8.0 / seconds;
    let tracks = video.sounds().len() as f64;
    let track_bits = (bits / 6.0 / tracks).clamp(24_000.0, 128_000.0);
    let sound_bits = track_bits * tracks;
    let budget = bits - sound_bits;
    let trial = out.with_extension("trial");
    let (mut asked, mut best_bytes) = (budget, 0);
    for attempt in 0..ATTEMPTS {
        if asked < FEWEST_PICTURE_BITS_A_SECOND {
            break;
        }
        let size = if may_scale { affordable_size(&video, asked.min(budget)) } else { video.size() };
        let tuning = Tuning {
            quality: Quality::Budget(asked as usize),
            sound_bits_a_second: track_bits as usize,
            alignment: None,
        };
        // Each attempt takes half of what is left of the bar.
        let left = 0.5_f64.powi(attempt);
        rewrite(&mut video, &trial, size, tuning, &mut |done| progress(1.0 - left + left * done / 2.0))?;
        let bytes = trial.metadata().map_err(Error::file(&trial))?.len();
        let is_best = (best_bytes + 1..=most_bytes).contains(&bytes);
        if is_best { botscope_platform::rename(&trial, out) } else { fs::remove_file(&trial) }
            .map_err(Error::file(out))?;
        if is_best {
            best_bytes = bytes;
        }
        let wants_no_more = !is_best && bytes <= most_bytes;
        if wants_no_more || best_bytes as f64 >= most_bytes as f64 * FULL_ENOUGH {
            break;
        }
        // The encoder misses its rate either way, by much on a short clip, and alike each time.
        let other_bytes = (sound_bits * seconds / 8.0).min(bytes as f64 / 2.0);
        asked *= ((most_bytes as f64 * AIM - other_bytes) / (bytes as f64 - other_bytes)).min(3.0);
    }
    if best_bytes == 0 {
        return Err(Error::Invalid(format!(
            "{seconds:.1} s of video do not fit in {most_bytes} bytes: allow more, or keep less"
        )));
    }
    Ok(())
}

fn affordable_size(video: &Video, bits_a_second: f64) -> Size {
    let size = video.size();
    let pixels = bits_a_second / video.rate() / FEWEST_BITS_A_PIXEL;
    let scale = (pixels / size.pixels() as f64).sqrt().min(1.0);
    let scaled = |side: u32| (f64::from(side) * scale).ceil() as u32;
    Size::new(scaled(size.width), scaled(size.height))
}

fn rewrite(video: &mut Video, out: &Path, size: Size, tuning: Tuning, progress: Progress) -> Result<()> {
    let span = video.span();
    let length = span.end - span.start;
    // A browser plays only the first track, so a remux mixes them.
    let track_of = |number| if tuning.alignment.is_some() { 0 } else { number };
    let cue = |(number, sound)| Cue { track: track_of(number), ..Cue::new(sound, span.start, length) };
    let cues = video.sounds().into_iter().enumerate().map(cue).collect();
    let settings = WriterSettings { size, rate: video.rate(), cues };
    let (times, _) = video.picture_times(span.clone())?;
    let shot = |source: f64| Shot { source, at: source - span.start };
    let shots: Vec<_> = times.into_iter().map(shot).collect();
    let mut writer = Writer::tuned(out, settings, tuning, None)?;
    writer.append(video, &shots, progress)?;
    writer.finish(length).map(drop)
}
