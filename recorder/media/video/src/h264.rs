//! H.264 that can be spliced: any two encoders with one size and rate make the same parameter
//! sets, so their pictures can share a file.

use ffmpeg_next::codec::{self, Context, Parameters, threading};
use ffmpeg_next::color::{Primaries, Range, Space, TransferCharacteristic};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Dictionary, Packet, Rational, encoder, ffi, frame, picture};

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

pub(crate) struct Encoder {
    encoder: encoder::video::Encoder,
    /// The parameter sets, as an MP4 stores them.
    pub configuration: Vec<u8>,
}

impl Encoder {
    /// Timestamps count in `time_base`. Keyframes come only when asked for, and no picture
    /// depends on a later one, so any run that starts on a keyframe stands alone.
    pub fn new(size: Size, rate: Rational, time_base: Rational, quality: Quality) -> Result<Self> {
        start_ffmpeg();
        if size.pixels() == 0 || size.width.max(size.height) > LARGEST_SIDE {
            return Err(Error::Invalid(format!(
                "a video cannot be {size}: each side must be from 1 to {LARGEST_SIDE} pixels"
            )));
        }
        let x264 = encoder::find_by_name("libx264").ok_or(Error::Missing("libx264 encoder"))?;
        let failed = || Error::doing("start the H.264 encoder");
        let context = Context::new_with_codec(x264).encoder();
        let mut video = context.video().map_err(failed())?;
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
        let threads = size.pixels() as f64 * f64::from(rate) / PIXELS_A_SECOND_A_THREAD;
        let mut threading = threading::Config::count((threads.ceil() as usize).min(8));

        let mut options = Dictionary::new();
        options.set("preset", "veryfast");
        options.set("forced-idr", "1");
        options.set("x264-params", "stitchable=1:keyint=infinite:scenecut=0:bframes=0");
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
        let encoder = video.open_with(options).map_err(failed())?;
        let configuration = configuration(&extradata(&Parameters::from(&encoder)))?;
        Ok(Self { encoder, configuration })
    }

    /// What a container needs to know of the stream.
    pub fn parameters(&self) -> Parameters {
        let mut parameters = Parameters::from(&self.encoder);
        set_extradata(&mut parameters, &self.configuration);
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
            let mut stored = Packet::copy(&length_prefixed(packet.data().unwrap_or_default()));
            stored.set_pts(packet.pts());
            stored.set_flags(packet.flags());
            packets.push(stored);
        }
        Ok(packets)
    }
}

/// The units of a byte stream, each of which follows the start code `00 00 01`.
fn units(stream: &[u8]) -> Vec<&[u8]> {
    let starts: Vec<_> = memchr::memmem::find_iter(stream, &[0, 0, 1]).collect();
    let ends = starts.iter().copied().skip(1).chain([stream.len()]);
    let padded = starts.iter().zip(ends).map(|(start, end)| &stream[start + 3..end]);
    // A longer start code leaves a zero at the end of the unit before.
    padded.filter_map(|unit| Some(&unit[..=unit.iter().rposition(|&byte| byte != 0)?])).collect()
}

/// The slices of a picture, as an MP4 stores them.
fn length_prefixed(stream: &[u8]) -> Vec<u8> {
    let mut stored = Vec::with_capacity(stream.len() + 8);
    for unit in units(stream) {
        if matches!(unit[0] & 31, 1 | 5) {
            stored.extend_from_slice(&(unit.len() as u32).to_be_bytes());
            stored.extend_from_slice(unit);
        }
    }
    stored
}

/// The `avcC` record of ISO 14496-15 for x264's headers.
fn configuration(headers: &[u8]) -> Result<Vec<u8>> {
    let units = units(headers);
    let of_kind = |kind| units.iter().find(|unit| unit[0] & 31 == kind && unit.len() > 3);
    let (Some(sequence), Some(picture)) = (of_kind(7), of_kind(8)) else {
        return Err(Error::Missing("x264 that gives its parameter sets"));
    };
    let mut record = vec![1, sequence[1], sequence[2], sequence[3], 0xff];
    for (count, set) in [(0xe1, sequence), (1, picture)] {
        record.push(count);
        record.extend_from_slice(&(set.len() as u16).to_be_bytes());
        record.extend_from_slice(set);
    }
    // High profile adds: 4:2:0, eight bits of luma, eight of chroma, and no extensions.
    record.extend_from_slice(&[0xfd, 0xf8, 0xf8, 0]);
    Ok(record)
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
