//! What other recorders write that is easy to get wrong, and copying their H.264.

use std::f32::consts::TAU;
use std::fs;
use std::path::Path;

use botscope_video::{Picture, Size};

use crate::desk::Desk;
use crate::kinds::Kind;
use crate::marked::{self, SIZE, colour_at, run};

const SMALL: Size = Size::new(160, 120);
const SAMPLES_A_SECOND: usize = 48_000;

/// As an input of `ffmpeg`: a white square of 40 pixels in the middle of a grey picture.
fn square(size: &str, seconds: u32) -> String {
    format!("-f lavfi -i color=gray:s={size}:r=30:d={seconds},drawbox=iw/2-20:ih/2-20:40:40:white:fill")
}

fn tone(hertz: u32) -> String {
    format!("-f lavfi -i sine={hertz}:r=48000:d=3")
}

fn make(desk: &Desk, name: &str, arguments: &str) {
    run("ffmpeg", &format!("-y {arguments} {{}}"), &[&desk.path(name)]);
}

/// 120 marked pictures at 30 a second. MPEG-4 in AVI cannot name its colours, so it gets the usual ones.
fn make_marked(desk: &Desk, name: &str, encoder: &str) {
    let pictures = Vec::from_iter((0..120).flat_map(|number| marked::picture(number, SIZE).rgba().to_vec()));
    fs::write(desk.path("pictures"), pictures).unwrap();
    let matrix = if encoder.contains("mpeg4") { "smpte170m" } else { "bt709" };
    let arguments = format!(
        "-y -f rawvideo -pix_fmt rgba -s {SIZE} -r 30 -i {{}} -vf scale=out_color_matrix={matrix},format=yuv420p \
         -colorspace {matrix} -c:v libx264 -crf 12 -sc_threshold 0 {encoder} {{}}"
    );
    run("ffmpeg", &arguments, &[&desk.path("pictures"), &desk.path(name)]);
}

/// The width and height of what is white, through the middle of the picture.
fn white_sides(picture: &Picture) -> [usize; 2] {
    let Size { width, height } = picture.size();
    let is_white = |x: u32, y: u32| picture.rgba()[(y * width + x) as usize * 4 + 1] > 192;
    [
        (0..width).filter(|&x| is_white(x, height / 2)).count(),
        (0..height).filter(|&y| is_white(width / 2, y)).count(),
    ]
}

/// For each sound track, which of 440 Hz and 1,000 Hz are in it.
fn tones(file: &Path) -> Vec<Vec<u16>> {
    let in_track = |track| {
        let bytes = run("ffmpeg", &format!("-i {{}} -map 0:a:{track} -ac 1 -f f32le -"), &[file]);
        let samples = Vec::from_iter(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)));
        let is_there = |hertz: &u16| {
            let phases =
                (0..4800).map(|index| TAU * f32::from(*hertz) * index as f32 / SAMPLES_A_SECOND as f32);
            let turned =
                samples[4800..].iter().zip(phases).map(|(it, phase)| [it * phase.cos(), it * phase.sin()]);
            let [x, y] = turned.fold([0.0; 2], |sum, each| [sum[0] + each[0], sum[1] + each[1]]);
            x.hypot(y) / 2400.0 > 0.05
        };
        [440, 1000].into_iter().filter(is_there).collect()
    };
    (0..marked::probe(file, "a", "stream=index").len()).map(in_track).collect()
}

fn loudest(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, level| level.abs().max(most))
}

#[test]
fn sound_tracks_are_kept_mixed_or_picked() {
    let desk = Desk::new();
    make(
        &desk,
        "two.mkv",
        &format!("{} {} {} -map 0 -map 1 -map 2", square("160x120", 3), tone(440), tone(1000)),
    );
    for (output, expected) in [
        ("", vec![vec![440], vec![1000]]),
        ("max_size = '20kB'", vec![vec![440], vec![1000]]),
        ("tracks = 'mix'", vec![vec![440, 1000]]),
        ("tracks = '2'", vec![vec![1000]]),
    ] {
        desk.export(&format!("source = 'two.mkv'\noutput = {{{output}}}\nparts = [{{to = 1.5}}]"), "out.mp4");
        assert_eq!(tones(&desk.path("out.mp4")), expected, "{output}");
    }
    let refusal = desk.refusal("source = 'two.mkv'\noutput.tracks = '1,3'", "out.mp4");
    assert!(refusal.contains("no sound track 3: the source has 2"), "{refusal}");
}

#[test]
fn the_last_picture_is_held_while_the_sound_goes_on() {
    let desk = Desk::new();
    make(&desk, "long.mp4", &format!("{} {}", square("160x120", 1), tone(440)));
    for (part, seconds) in [("", 3), ("from = 0, to = 3", 3), ("from = 2, to = 3", 1)] {
        desk.export(&format!("source = 'long.mp4'\nparts = [{{{part}}}]"), "out.mp4");
        let pictures = marked::pictures(&desk.path("out.mp4"), SMALL);
        assert_eq!((pictures.len(), white_sides(pictures.last().unwrap())), (30 * seconds, [40, 40]));
        let samples = marked::samples(&desk.path("out.mp4"));
        assert!(loudest(&samples[seconds * SAMPLES_A_SECOND - 2400..]) > 0.08);
    }
}

#[test]
fn a_clip_has_sound_from_its_first_milliseconds() {
    let desk = Desk::new();
    make(&desk, "tone.mp4", &format!("{} {}", square("160x120", 3), tone(1000)));
    desk.export("source = 'tone.mp4'\nparts = [{from = 1, to = 2}]", "out.mp4");
    let samples = marked::samples(&desk.path("out.mp4"));
    assert!(loudest(&samples[192..240]) > 0.9 * loudest(&samples[24_000..24_480]));
    assert_eq!(marked::probe(&desk.path("out.mp4"), "", "stream=start_time"), ["0.000000"; 2]);
}

#[test]
fn a_square_stays_square_through_a_change_of_size_and_with_wide_pixels() {
    let desk = Desk::new();
    let stream = |size| run("ffmpeg", &format!("{} -bf 0 -f h264 -", square(size, 1)), &[]);
    fs::write(desk.path("both.h264"), [stream("160x120"), stream("80x120")].concat()).unwrap();
    run("ffmpeg", "-r 30 -i {} -c copy {}", &[&desk.path("both.h264"), &desk.path("change.ts")]);
    desk.export("source = 'change.ts'", "out.mp4");
    let pictures = marked::pictures(&desk.path("out.mp4"), SMALL);
    assert_eq!(Vec::from_iter(pictures.iter().map(white_sides)), [[40, 40]; 60]);
    assert!(colour_at(&pictures[59], 0.1, 0.5)[1] < 10);

    make(&desk, "narrow.mkv", &format!("{},scale=120:120,setsar=1", square("240x120", 1)));
    run("ffmpeg", "-i {} -c copy -aspect 2:1 {}", &[&desk.path("narrow.mkv"), &desk.path("wide.mkv")]);
    desk.export("source = 'wide.mkv'", "out.mp4");
    assert_eq!(marked::probe(&desk.path("out.mp4"), "v", "stream=width,height"), ["240", "120"]);
    assert_eq!(white_sides(&marked::pictures(&desk.path("out.mp4"), Size::new(240, 120))[0]), [40, 40]);
}

#[test]
fn every_mirror_of_a_track_is_obeyed() {
    let desk = Desk::new();
    make(
        &desk,
        "plain.mp4",
        "-f lavfi -i color=black:s=120x120:d=0.2,drawbox=0:0:60:30:white:fill -movflags faststart",
    );
    let mut bytes = fs::read(desk.path("plain.mp4")).unwrap();
    let matrix = bytes.windows(4).position(|kind| kind == b"tkhd").unwrap() + 44;
    for ([a, b, c, d], (x, y)) in [
        ([-1, 0, 0, 1], (0.6, 0.1)),
        ([1, 0, 0, -1], (0.4, 0.9)),
        ([0, 1, 1, 0], (0.1, 0.4)),
        ([0, -1, -1, 0], (0.9, 0.6)),
    ] {
        let entries = [a, b, 0, c, d].map(|entry: i32| (entry << 16).to_be_bytes());
        bytes[matrix..matrix + 20].copy_from_slice(entries.as_flattened());
        fs::write(desk.path("mirrored.mp4"), &bytes).unwrap();
        desk.export("source = 'mirrored.mp4'", "out.mp4");
        let picture = &marked::pictures(&desk.path("out.mp4"), Size::new(120, 120))[0];
        assert!(colour_at(picture, x, y)[1] > 240, "{a} {b} {c} {d}");
    }
}

#[test]
fn intra_refresh_and_b_frames_in_avi_give_each_picture_once() {
    let desk = Desk::new();
    for (name, encoder) in [
        ("refresh.mp4", "-bf 0 -x264-params intra-refresh=1:keyint=30"),
        ("refresh.mkv", "-bf 0 -x264-params intra-refresh=1:keyint=30"),
        ("closed.avi", "-bf 2 -b_strategy 0 -g 30"),
        ("open.avi", "-bf 3 -b_strategy 0 -g 30 -x264-params open-gop=1"),
        ("mpeg4.avi", "-c:v mpeg4 -q:v 1 -bf 2 -g 30 -sc_threshold 1000000000"),
    ] {
        make_marked(&desk, name, encoder);
        let parts =
            "[{from = 2.1, to = 2.6}, {from = 1.5, to = 2}, {from = 1, to = 1.1}, {from = 3.9}, {to = 0.1}]";
        desk.export(&format!("source = '{name}'\nparts = {parts}"), "out.mp4");
        let expected = Vec::from_iter([63..78, 45..60, 30..33, 117..120, 0..3].into_iter().flatten());
        assert_eq!(marked::numbers(&desk.path("out.mp4"), SIZE), expected, "{name}");
    }
}

#[test]
fn hdr_is_tone_mapped() {
    let desk = Desk::new();
    for curve in ["arib-std-b67", "smpte2084"] {
        let arguments = format!(
            "-f lavfi -i color=white:s=160x120:d=0.2,format=rgb24,drawbox=0:0:80:120:0xc81e1e:fill,format=gbrp \
             -vf zscale=tin=bt709:pin=bt709:t={curve}:p=bt2020:m=bt2020nc:r=tv:npl=203,format=yuv420p10le \
             -color_primaries bt2020 -color_trc {curve} -colorspace bt2020nc"
        );
        make(&desk, "hdr.mp4", &arguments);
        desk.export("source = 'hdr.mp4'", "out.mp4");
        let picture = &marked::pictures(&desk.path("out.mp4"), SMALL)[0];
        let (red, white) = (colour_at(picture, 0.25, 0.5), colour_at(picture, 0.75, 0.5));
        let is_near = red.iter().zip([200, 30, 30]).all(|(found, wanted)| found.abs_diff(wanted) <= 10);
        assert!(is_near && white.iter().all(|level| *level > 220), "{curve}: {red:?} and {white:?}");
    }
}

/// A checksum of each picture as it is decoded.
fn checksums(file: &Path) -> Vec<String> {
    let lines =
        String::from_utf8(run("ffmpeg", "-i {} -an -vsync passthrough -f framemd5 -", &[file])).unwrap();
    let pictures = lines.lines().filter(|line| !line.starts_with('#'));
    pictures.map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn outside_h264_is_copied_to_the_bit_wherever_that_is_sure() {
    let desk = Desk::new();
    let ranges = [20..100, 48..53, 71..120, 0..30];
    let parts = ranges
        .clone()
        .map(|it| format!("{{from = {}, to = {}}}", it.start as f64 / 30.0, it.end as f64 / 30.0));
    let numbers = Vec::from_iter(ranges.into_iter().flatten());
    for (name, encoder, least_copied) in [
        ("pyramid.mkv", "-g 24 -bf 3 -b_strategy 0", 130),
        ("pyramid.mp4", "-g 24 -bf 3 -b_strategy 0", 130),
        ("main.flv", "-g 24 -bf 2 -profile:v main", 120),
        ("baseline.mp4", "-g 24 -profile:v baseline -x264-params repeat-headers=1", 135),
        ("open.mp4", "-g 24 -bf 3 -b_strategy 0 -x264-params open-gop=1", 0),
    ] {
        make_marked(&desk, name, encoder);
        let exported = desk.export(&format!("source = '{name}'\nparts = [{}]", parts.join(", ")), "out.mp4");
        let out = desk.path("out.mp4");
        assert_eq!(marked::numbers(&out, SIZE), numbers, "{name}");
        let is_on_time = |(index, time): (usize, &f64)| (time - index as f64 / 30.0).abs() < 1e-4;
        assert!(marked::times(&out).iter().enumerate().all(is_on_time), "{name}");
        let source = checksums(&desk.path(name));
        let same =
            checksums(&out).iter().zip(&numbers).filter(|(sum, it)| **sum == source[**it as usize]).count();
        assert!(
            (least_copied..=same).contains(&exported.copied),
            "{name}: {exported:?}, and {same} the same"
        );

        desk.export("source = 'out.mp4'\nparts = [{from = 0.1, to = 4}]", "again.mp4");
        assert_eq!(marked::numbers(&desk.path("again.mp4"), SIZE), numbers[3..120], "{name}");
    }
    for name in ["bt601.mp4", "full-range.mp4", "ten-bit.mkv", "rotated.mov"] {
        Kind::named(name).write(desk.folder());
        assert_eq!(desk.export(&format!("source = '{name}'"), "out.mp4").copied, 0, "{name}");
    }
}
