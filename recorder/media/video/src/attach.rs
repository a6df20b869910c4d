//! Giving a recording the video that another recorder made of it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::str::FromStr;

use botscope_whole::NewFile;

use crate::attached::AlignmentFile;
use crate::folder::{ATTACHED_ALIGNMENT, ATTACHED_VIDEO, VIDEO_FOLDER};
use crate::{Alignment, Error, Result, Video, tag};

/// A picture of a video, as a person finds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PicturePlace {
    /// Counted from 0.
    Number(u64),
    /// The one on show this long after the first.
    Seconds(f64),
}

/// A picture and the frame that it shows: `120=3600`, or by the video's time, `4.5s=3600`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub picture: PicturePlace,
    pub frame: u64,
}

impl FromStr for Pair {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (picture, frame) = text.split_once('=')?;
            let picture = match picture.trim().strip_suffix('s') {
                Some(seconds) => PicturePlace::Seconds(seconds.parse().ok()?),
                None => PicturePlace::Number(picture.trim().parse().ok()?),
            };
            let frame = frame.trim().parse().ok()?;
            Some(Self { picture, frame })
        };
        parse().ok_or_else(|| {
            Error::Invalid(format!(
                "{text:?} is not PICTURE=FRAME, such as 120=3600 or, by the video's time, 4.5s=3600"
            ))
        })
    }
}

/// Copies `file` into `recording`. One pair lines the two up, and a second corrects drift.
/// `time_of` gives a frame's time on the recording's clock, or `None` if there is no such frame.
pub fn attach(
    recording: &Path,
    file: &Path,
    pairs: &[Pair],
    mut time_of: impl FnMut(u64) -> Option<f64>,
) -> Result<Alignment> {
    let mut video = Video::of_file(file)?;
    video.picture_at(0.0)?;
    let mut times = Vec::new();
    for &Pair { picture, frame } in pairs {
        let missing = || Error::Invalid(format!("the recording has no frame {frame}"));
        let clock_time = time_of(frame).ok_or_else(missing)?;
        times.push((picture_time(&mut video, picture, file)?, clock_time));
    }
    let alignment = through(&times)?;

    let mut source = File::open(file).map_err(Error::file(file))?;
    replace(recording, ATTACHED_VIDEO, |copy| io::copy(&mut source, copy).map(drop))?;
    realign(recording, alignment)?;
    Ok(alignment)
}

pub fn has_attached(recording: &Path) -> bool {
    recording.join(VIDEO_FOLDER).join(ATTACHED_VIDEO).exists()
}

/// Moves a recording's attached video along its clock.
pub fn realign(recording: &Path, alignment: Alignment) -> Result<()> {
    if !has_attached(recording) {
        let name = recording.display();
        return Err(Error::Invalid(format!("{name} has no attached video")));
    }
    let contents = AlignmentFile { botscope: tag::VERSION, alignment: alignment.checked()? };
    replace(recording, ATTACHED_ALIGNMENT, |file| Ok(serde_json::to_writer_pretty(file, &contents)?))
}

/// The line through one or two (file time, clock time) points.
fn through(times: &[(f64, f64)]) -> Result<Alignment> {
    match *times {
        [(file, clock)] => Ok(Alignment::at(clock - file)),
        [(file, clock), (file_2, clock_2)] => {
            let scale = (clock_2 - clock) / (file_2 - file);
            if !(0.5..=2.0).contains(&scale) {
                return Err(Error::Invalid(format!(
                    "the two pairs disagree: {:.2} s pass between the pictures and {:.2} s \
                     between the frames",
                    file_2 - file,
                    clock_2 - clock
                )));
            }
            let start = clock - file * scale;
            Ok(Alignment { start, scale })
        }
        _ => Err(Error::Invalid(
            "give one PICTURE=FRAME pair to line the video up, or two to correct drift".to_owned(),
        )),
    }
}

fn picture_time(video: &mut Video, place: PicturePlace, file: &Path) -> Result<f64> {
    let (span, name) = (video.span(), file.display());
    match place {
        PicturePlace::Seconds(time) if span.contains(&time) => Ok(video.picture_at(time)?.0),
        PicturePlace::Seconds(time) => {
            Err(Error::Invalid(format!("{name} has no picture at {time} s: it lasts {:.2} s", span.end)))
        }
        PicturePlace::Number(number) => {
            // Rates vary, so pictures are counted, a minute of them at a time.
            let (mut before, mut from) = (0, 0.0);
            while from < span.end {
                let (times, _) = video.picture_times(from..from + 60.0)?;
                if let Some(time) = times.get((number - before) as usize) {
                    return Ok(*time);
                }
                before += times.len() as u64;
                from += 60.0;
            }
            Err(Error::Invalid(format!("{name} has no picture {number}: it has {before}, counted from 0")))
        }
    }
}

/// A reader of the folder sees the old file or the new one, never a part.
fn replace(recording: &Path, name: &str, write: impl FnOnce(&mut NewFile) -> io::Result<()>) -> Result<()> {
    let path = recording.join(VIDEO_FOLDER).join(name);
    let mut file = NewFile::create(&path).map_err(Error::file(&path))?;
    write(&mut file).and_then(|()| file.finish()).map_err(Error::file(&path))
}
