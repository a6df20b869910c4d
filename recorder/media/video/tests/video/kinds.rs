//! The kinds of video that other recorders make, each written by `ffmpeg` from marked pictures.

#![allow(dead_code, reason = "the tests of several crates each use a part")]

use std::fs;
use std::path::{Path, PathBuf};

use botscope_video::Size;

use super::marked::{self, SIZE, run};

/// In each video, before any is dropped.
pub const PICTURES: u64 = 120;
/// A beep starts this long into each second of sound.
pub const BEEP_AT: f64 = 0.5;

pub struct Kind {
    /// The file's name.
    pub name: &'static str,
    pub size: Size,
    pub rate: (u32, u32),
    /// A picture that is a keyframe.
    pub key: u64,
    filters: &'static str,
    encoder: &'static str,
}

const X264: &str = "-c:v libx264 -preset veryfast -g 24 -sc_threshold 0 -bf 3 -b_strategy 0";
const PLAIN: Kind = Kind {
    name: "b-frames.mp4",
    size: SIZE,
    rate: (30, 1),
    key: 24,
    filters: "scale=out_color_matrix=bt709,format=yuv420p",
    encoder: "-colorspace bt709",
};

pub const KINDS: [Kind; 16] = [
    PLAIN,
    Kind { name: "open-gop.mp4", encoder: "-colorspace bt709 -x264-params open-gop=1", ..PLAIN },
    Kind { name: "open-gop.mkv", encoder: "-colorspace bt709 -x264-params open-gop=1", ..PLAIN },
    Kind { name: "long-gop.mp4", key: 90, encoder: "-colorspace bt709 -g 90", ..PLAIN },
    Kind {
        name: "variable-rate.mp4",
        key: 35,
        filters: "select=lt(mod(n\\,7)\\,5),scale=out_color_matrix=bt709,format=yuv420p",
        encoder: "-colorspace bt709 -g 25 -vsync passthrough",
        ..PLAIN
    },
    Kind { name: "ntsc.mkv", rate: (30000, 1001), ..PLAIN },
    Kind { name: "ntsc.mov", rate: (30000, 1001), ..PLAIN },
    Kind {
        name: "vp9.webm",
        encoder: "-colorspace bt709 -c:v libvpx-vp9 -preset none -deadline realtime -cpu-used 8 \
                  -crf 12 -b:v 0 -c:a libopus",
        ..PLAIN
    },
    Kind {
        name: "rotated.mov",
        filters: "transpose=clock,scale=out_color_matrix=bt709,format=yuv420p",
        ..PLAIN
    },
    Kind {
        name: "odd-size.mkv",
        size: Size::new(97, 65),
        filters: "scale=out_color_matrix=bt709,format=yuv444p",
        ..PLAIN
    },
    Kind {
        name: "full-range.mp4",
        filters: "scale=out_color_matrix=bt709:out_range=pc,format=yuvj420p",
        ..PLAIN
    },
    Kind {
        name: "bt601.mp4",
        filters: "scale=out_color_matrix=bt601,format=yuv420p",
        encoder: "-colorspace smpte170m",
        ..PLAIN
    },
    Kind { name: "ten-bit.mkv", filters: "scale=out_color_matrix=bt709,format=yuv420p10le", ..PLAIN },
    Kind {
        name: "hevc-ten-bit.mov",
        filters: "scale=out_color_matrix=bt709,format=yuv420p10le",
        encoder: "-colorspace bt709 -c:v libx265 -crf 14 -x265-params log-level=none:scenecut=0",
        ..PLAIN
    },
    Kind { name: "torn.mkv", encoder: "-colorspace bt709 -live 1 -cluster_time_limit 300", ..PLAIN },
    Kind { name: "torn.mp4", encoder: "-colorspace bt709 -movflags faststart", ..PLAIN },
];

impl Kind {
    pub fn named(name: &str) -> &'static Self {
        KINDS.iter().find(|kind| kind.name == name).unwrap()
    }

    pub fn time_of(&self, picture: u64) -> f64 {
        picture as f64 * f64::from(self.rate.1) / f64::from(self.rate.0)
    }

    pub fn has(&self, picture: u64) -> bool {
        !self.name.starts_with("variable") || picture % 7 < 5
    }

    pub fn is_torn(&self) -> bool {
        self.name.starts_with("torn")
    }

    pub fn write(&self, folder: &Path) -> PathBuf {
        let (raw, file) = (folder.join("pictures.rgba"), folder.join(self.name));
        let pictures = (0..PICTURES).map(|number| marked::picture(number, self.size));
        fs::write(&raw, pictures.flat_map(|p| p.rgba().to_vec()).collect::<Vec<_>>()).unwrap();
        let Self { size, rate: (pictures, seconds), filters, encoder, .. } = self;
        let arguments = format!(
            "-y -f rawvideo -pix_fmt rgba -s {size} -r {pictures}/{seconds} -i {{}} -f lavfi -i \
             aevalsrc=0.7*sin(6000*t)*between(mod(t\\,1)\\,{BEEP_AT}\\,{BEEP_AT}+0.05):d=4:s=44100 \
             -vf {filters} {X264} -c:a aac -aac_coder fast -threads 1 {encoder} {{}}"
        );
        run("ffmpeg", &arguments, &[&raw, &file]);

        if self.name.starts_with("rotated") {
            turn_left_on_playing(&file);
        }
        if self.is_torn() {
            let bytes = fs::read(&file).unwrap();
            fs::write(&file, &bytes[..bytes.len() * 9 / 10]).unwrap();
        }
        file
    }
}

/// Sets the first track's display matrix, as a phone does. `ffmpeg`'s option for this differs
/// from version to version.
fn turn_left_on_playing(file: &Path) {
    let mut bytes = fs::read(file).unwrap();
    let matrix = bytes.windows(4).position(|kind| kind == b"tkhd").unwrap() + 44;
    let turned = [0, -65536, 0, 65536, 0].map(i32::to_be_bytes);
    bytes[matrix..matrix + 20].copy_from_slice(turned.as_flattened());
    fs::write(file, bytes).unwrap();
}
