//! Videos whose pictures show their own numbers, and reading those back with `ffmpeg`.
//!
//! The top half of a picture is its number in twelve bars. The bottom half is four colours.

#![allow(dead_code, reason = "the tests of several crates each use a part")]

use std::path::Path;
use std::process::Command;

use botscope_video::{Capture, CaptureSettings, Picture, Size};

pub const SIZE: Size = Size::new(96, 64);
pub const COLOURS: [[u8; 3]; 4] = [[220, 30, 30], [0, 255, 0], [30, 60, 220], [40, 40, 40]];
const BITS: u32 = 12;

pub fn picture(number: u64, size: Size) -> Picture {
    let pixel = |index: u32| {
        let (x, y) = (index % size.width, index / size.width);
        let [r, g, b] = match y < size.height / 2 {
            true => [(number >> (x * BITS / size.width) & 1) as u8 * 255; 3],
            false => COLOURS[(x * 4 / size.width) as usize],
        };
        [r, g, b, 255]
    };
    let rgba = (0..size.width * size.height).flat_map(pixel).collect();
    Picture::new(size, rgba).unwrap()
}

/// `x` and `y` are fractions of the picture.
pub fn colour_at(picture: &Picture, x: f64, y: f64) -> [u8; 3] {
    let Size { width, height } = picture.size();
    let (x, y) = ((x * f64::from(width)) as u32, (y * f64::from(height)) as u32);
    let start = (y * width + x) as usize * 4;
    picture.rgba()[start..start + 3].try_into().unwrap()
}

/// Also checks that the picture is clean: every bar black or white, and the colours true.
#[track_caller]
pub fn number(picture: &Picture) -> u64 {
    for (index, expected) in COLOURS.iter().enumerate() {
        let found = colour_at(picture, (index as f64 + 0.5) / 4.0, 0.75);
        let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 9);
        assert!(close, "{expected:?} became {found:?}");
    }
    let bit = |bit: u32| {
        let [_, level, _] = colour_at(picture, (f64::from(bit) + 0.5) / f64::from(BITS), 0.25);
        assert!(!(50..205).contains(&level), "bar {bit} is grey: {level}");
        u64::from(level > 127) << bit
    };
    (0..BITS).map(bit).sum()
}

/// A recording's video at 30 pictures and 60 frames a second, in segments of three seconds.
pub fn capture(recording: &Path, frames: impl IntoIterator<Item = u64>) {
    let settings = CaptureSettings { size: SIZE, segment_seconds: 3.0, ..CaptureSettings::default() };
    let mut capture = Capture::create(recording, 60.0, settings).unwrap();
    for frame in frames {
        capture.push(frame, &picture(frame, SIZE)).unwrap();
    }
    capture.finish().unwrap();
}

/// Runs `ffmpeg` or `ffprobe`, which must have nothing to complain of, and returns its output.
/// Each `{}` among the space-separated `arguments` is the next of `paths`.
#[track_caller]
pub fn run(program: &str, arguments: &str, paths: &[&Path]) -> Vec<u8> {
    let mut command = Command::new(program);
    let mut paths = paths.iter();
    command.args(["-v", "error"]);
    for argument in arguments.split_whitespace() {
        match argument {
            "{}" => command.arg(paths.next().unwrap()),
            _ => command.arg(argument),
        };
    }
    let output = command.output().expect("these tests need ffmpeg");
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{command:?}: {complaints}");
    output.stdout
}

/// The values of `entries`, such as `stream=width,height`, for the streams that `select` picks, or all.
pub fn probe(file: &Path, select: &str, entries: &str) -> Vec<String> {
    let select = if select.is_empty() { String::new() } else { format!("-select_streams {select}") };
    let arguments = format!("{select} -show_entries {entries} -of default=nw=1:nk=1 {{}}");
    let output = String::from_utf8(run("ffprobe", &arguments, &[file])).unwrap();
    output.lines().map(str::to_owned).collect()
}

/// Every picture of `file`, which is `size`.
#[track_caller]
pub fn pictures(file: &Path, size: Size) -> Vec<Picture> {
    let arguments = "-i {} -vsync passthrough -enc_time_base -1 -pix_fmt rgba -f rawvideo -";
    let bytes = run("ffmpeg", arguments, &[file]);
    let each = bytes.chunks(size.width as usize * size.height as usize * 4);
    each.map(|rgba| Picture::new(size, rgba.to_vec()).unwrap()).collect()
}

#[track_caller]
pub fn numbers(file: &Path, size: Size) -> Vec<u64> {
    pictures(file, size).iter().map(number).collect()
}

/// When each picture of `file` is shown.
pub fn times(file: &Path) -> Vec<f64> {
    let times = probe(file, "v", "packet=pts_time");
    let mut times: Vec<f64> = times.iter().map(|time| time.parse().unwrap()).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// The sound of `file` in mono at 48 kHz.
pub fn samples(file: &Path) -> Vec<f32> {
    let bytes = run("ffmpeg", "-i {} -af pan=mono|c0=c0 -ar 48000 -f f32le -", &[file]);
    bytes.as_chunks().0.iter().map(|b| f32::from_le_bytes(*b)).collect()
}

/// When each beep in the sound of `file` starts.
pub fn beeps(file: &Path) -> Vec<f64> {
    let mut starts = Vec::new();
    let mut last_loud = f64::MIN;
    for (index, level) in samples(file).into_iter().enumerate() {
        let time = index as f64 / 48_000.0;
        if level.abs() > 0.25 {
            if time - last_loud > 0.1 {
                starts.push(time);
            }
            last_loud = time;
        }
    }
    starts
}
