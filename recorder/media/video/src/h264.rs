//! H.264 that can be spliced: any two encoders with one size and rate make the same parameter
//! sets, so their pictures can share a file.

use ffmpeg_next::codec::{self, Context, Parameters, threading};
use ffmpeg_next::color::{Primaries, Range, Space, TransferCharacteristic};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Dictionary, Packet, Rational, encoder, ffi, frame, picture};

use crate::avc::{ParameterSets, slices_of_stream};
use crate::error::received;
use crate::media::start_ffmpeg;
use crate::{Error, Result, Size};

/// What one x264 thread keeps up with: 720p at 30 pictures a second.
const PIXELS_A_SECOND_A_THREAD: f64 = 1280.0 * 720.0 * 30.0;
const LARGEST_SIDE: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quality {
    /// x264's constant rate factor. Each picture comes straight back, so copies can go between.
    Steady(u8),
    /// Bits a second. The encoder looks ahead to spend them well.
    Budget(usize),
}

/// The encoders of graphics cards that take pictures from ordinary memory, with options for a steady
/// quality and no delay.
const HARDWARE: [(&str, &[(&str, &str)]); 3] = [
    ("h264_nvenc", &[("rc", "constqp"), ("qp", "23"), ("forced-idr", "1"), ("delay", "0")]),
    ("h264_qsv", &[("global_quality", "23"), ("forced_idr", "1"), ("async_depth", "1")]),
    ("h264_amf", &[("rc", "cqp"), ("qp_i", "23"), ("qp_p", "23")]),
];
const X264: &str = "libx264";

pub(crate) struct Encoder {
    encoder: encoder::video::Encoder,
    pub name: &'static str,
    pub sets: ParameterSets,
}

impl Encoder {
    /// Timestamps count in `time_base`. Keyframes come only when asked for, and no picture
    /// depends on a later one, so any run that starts on a keyframe stands alone.
    pub fn new(size: Size, rate: Rational, time_base: Rational, quality: Quality) -> Result<Self> {
        Self::with_id(0, size, rate, time_base, quality)
    }

    /// Its parameter sets get this id, so that they can share a file with another encoder's.
    pub fn with_id(
        id: u32,
        size: Size,
        rate: Rational,
        time_base: Rational,
        quality: Quality,
    ) -> Result<Self> {
        let mut video = unopened(X264, size, rate, time_base)?;
        let threads = size.pixels() as f64 * f64::from(rate) / PIXELS_A_SECOND_A_THREAD;
        let mut threading = threading::Config::count((threads.ceil() as usize).min(8));

        let mut options = Dictionary::new();
        options.set("preset", "veryfast");
        options.set("forced-idr", "1");
        options.set("x264-params", &format!("stitchable=1:keyint=infinite:scenecut=0:bframes=0:sps-id={id}"));
        match quality {
            Quality::Steady(factor) => {
                options.set("tune", "zerolatency");
                options.set("crf", &factor.to_string());
                threading.kind = threading::Type::Slice;
            }
            Quality::Budget(bits) => {
                video.set_bit_rate(bits);
                threading.kind = threading::Type::Frame;
            }
        }
        video.set_threading(threading);
        Self::open(X264, video, options)
    }

    /// The first of a graphics card's encoders that opens. Timestamps count pictures.
    pub fn of_hardware(size: Size, rate: Rational) -> Option<Self> {
        HARDWARE.into_iter().find_map(|(name, options)| {
            let mut video = unopened(name, size, rate, rate.invert()).ok()?;
            video.set_format(Pixel::NV12);
            // For one that does not heed a request for a keyframe.
            video.set_gop(f64::from(rate).ceil() as u32);
            video.set_max_b_frames(0);
            Self::open(name, video, options.iter().collect()).ok()
        })
    }

    fn open(name: &'static str, video: encoder::video::Video, options: Dictionary) -> Result<Self> {
        let encoder = video.open_with(options).map_err(Error::doing("start the H.264 encoder"))?;
        let sets = ParameterSets::of_headers(&extradata(&Parameters::from(&encoder)))?;
        Ok(Self { encoder, name, sets })
    }

    /// What it takes its pictures in.
    pub fn format(&self) -> Pixel {
        self.encoder.format()
    }

    /// What a container needs to know of the stream.
    pub fn parameters(&self) -> Parameters {
        self.parameters_with(&self.sets)
    }

    /// The same of a stream whose pictures refer to any of `sets`.
    pub fn parameters_with(&self, sets: &ParameterSets) -> Parameters {
        let mut parameters = Parameters::from(&self.encoder);
        set_extradata(&mut parameters, &sets.record());
        parameters
    }

    pub fn encode(&mut self, mut frame: frame::Video, pts: i64, key: bool) -> Result<Vec<Packet>> {
        frame.set_pts(Some(pts));
        frame.set_kind(if key { picture::Type::I } else { picture::Type::None });
        self.encoder.send_frame(&frame).map_err(Error::doing("encode a picture"))?;
        self.packets()
    }

    pub fn finish(&mut self) -> Result<Vec<Packet>> {
        self.encoder.send_eof().map_err(Error::doing("finish encoding"))?;
        self.packets()
    }

    fn packets(&mut self) -> Result<Vec<Packet>> {
        let mut packets = Vec::new();
        let mut packet = Packet::empty();
        while received(self.encoder.receive_packet(&mut packet), "encode a picture")? {
            let mut stored = Packet::copy(&slices_of_stream(packet.data().unwrap_or_default()));
            stored.set_pts(packet.pts());
            stored.set_flags(packet.flags());
            packets.push(stored);
        }
        Ok(packets)
    }
}

fn unopened(name: &str, size: Size, rate: Rational, time_base: Rational) -> Result<encoder::video::Video> {
    start_ffmpeg();
    if size.pixels() == 0 || size.width.max(size.height) > LARGEST_SIDE {
        return Err(Error::Invalid(format!(
            "a video cannot be {size}: each side must be from 1 to {LARGEST_SIDE} pixels"
        )));
    }
    let codec = encoder::find_by_name(name).ok_or(Error::Missing("libx264 encoder"))?;
    let context = Context::new_with_codec(codec).encoder();
    let mut video = context.video().map_err(Error::doing("start the H.264 encoder"))?;
    video.set_width(size.width);
    video.set_height(size.height);
    video.set_format(Pixel::YUV420P);
    video.set_aspect_ratio((1, 1));
    video.set_time_base(time_base);
    video.set_frame_rate(Some(rate));
    video.set_colorspace(Space::BT709);
    video.set_color_range(Range::MPEG);
    video.set_color_primaries(Primaries::BT709);
    video.set_color_transfer_characteristic(TransferCharacteristic::BT709);
    video.set_flags(codec::Flags::GLOBAL_HEADER);
    Ok(video)
}

#[expect(unsafe_code)]
pub(crate) fn extradata(parameters: &Parameters) -> Vec<u8> {
    // SAFETY: the parameters are borrowed, and `extradata` is null or `extradata_size` bytes long.
    unsafe {
        let raw = &*parameters.as_ptr();
        if raw.extradata.is_null() {
            return Vec::new();
        }
        std::slice::from_raw_parts(raw.extradata, raw.extradata_size as usize).to_vec()
    }
}

#[expect(unsafe_code)]
fn set_extradata(parameters: &mut Parameters, bytes: &[u8]) {
    let padded = bytes.len() + ffi::AV_INPUT_BUFFER_PADDING_SIZE as usize;
    // SAFETY: the parameters own their buffer and free it with `av_free`. Its replacement comes
    // from the same allocator, has the padding that FFmpeg requires, and is checked for null.
    unsafe {
        let raw = &mut *parameters.as_mut_ptr();
        ffi::av_free(raw.extradata.cast());
        raw.extradata = ffi::av_mallocz(padded).cast();
        raw.extradata_size = 0;
        if !raw.extradata.is_null() {
            raw.extradata.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            raw.extradata_size = bytes.len() as i32;
        }
    }
}
