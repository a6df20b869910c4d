//! Between RGB and the YUV of codecs, with the right matrix and range.

use ffmpeg_next::color::{Range, Space};
use ffmpeg_next::format::Pixel;
use ffmpeg_next::software::scaling::{Context, Flags};
use ffmpeg_next::{ffi, frame};

use crate::hdr::{Hdr, ToneMap};
use crate::{Error, Picture, Result, Size};

/// How the numbers in a frame stand for colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Coding {
    size: Size,
    format: Pixel,
    matrix: i32,
    full_range: bool,
    hdr: Option<Hdr>,
}

impl Coding {
    pub fn rgba(size: Size) -> Self {
        Self { format: Pixel::RGBA, full_range: true, ..Self::web(size) }
    }

    /// What browsers and YouTube expect, and all that Botscope writes.
    pub fn web(size: Size) -> Self {
        Self { size, format: Pixel::YUV420P, matrix: ffi::SWS_CS_ITU709, full_range: false, hdr: None }
    }

    pub fn of(frame: &frame::Video) -> Self {
        let size = Size::new(frame.width(), frame.height());
        let hdr = Hdr::of(frame.color_transfer_characteristic());
        let matrix = match frame.color_space() {
            Space::Unspecified if hdr.is_some() => ffi::SWS_CS_BT2020,
            Space::BT709 => ffi::SWS_CS_ITU709,
            Space::BT2020NCL | Space::BT2020CL => ffi::SWS_CS_BT2020,
            Space::SMPTE240M => ffi::SWS_CS_SMPTE240M,
            // With no tag, guess as players do: BT.709 for high definition.
            Space::Unspecified if size.width >= 1280 || size.height > 576 => ffi::SWS_CS_ITU709,
            _ => ffi::SWS_CS_ITU601,
        };
        Self { size, format: frame.format(), matrix, full_range: frame.color_range() == Range::JPEG, hdr }
    }
}

/// Keeps its scaler for as long as the conversion stays the same.
#[derive(Default)]
pub(crate) struct Converter {
    scaler: Option<(Coding, Coding, Context)>,
    /// What the last picture passed through. Fresh memory costs as much as the conversion.
    spare: Option<frame::Video>,
    tone_map: Option<ToneMap>,
}

#[expect(unsafe_code)]
// SAFETY: a scaler is plain memory with no tie to a thread, and is used only through `&mut self`.
unsafe impl Send for Converter {}

impl Converter {
    pub fn picture(&mut self, frame: &frame::Video, size: Size) -> Result<Picture> {
        let from = Coding::of(frame);
        let format = if from.hdr.is_some() { Pixel::RGB48LE } else { Pixel::RGBA };
        let is_fit = |spare: &frame::Video| Size::new(spare.width(), spare.height()) == size;
        let spare = self.spare.take().filter(|spare| is_fit(spare) && spare.format() == format);
        let mut rgb = spare.unwrap_or_else(frame::Video::empty);
        self.scaler(from, Coding { format, ..Coding::rgba(size) })?.run(frame, &mut rgb).map_err(failed())?;

        let kept = self.tone_map.take().filter(|kept| Some(kept.hdr) == from.hdr);
        self.tone_map = kept.or_else(|| from.hdr.map(ToneMap::new));
        let mut pixels = Vec::with_capacity(size.pixels() * 4);
        for row in rgb.data(0).chunks(rgb.stride(0)).take(size.height as usize) {
            let Some(tone_map) = &self.tone_map else {
                pixels.extend_from_slice(&row[..size.width as usize * 4]);
                continue;
            };
            let (signals, _) = row.as_chunks::<2>().0.as_chunks::<3>();
            for signal in &signals[..size.width as usize] {
                pixels.extend_from_slice(&tone_map.pixel(signal.map(u16::from_le_bytes)));
            }
        }
        self.spare = Some(rgb);
        Picture::new(size, pixels)
    }

    /// `size` is the picture's own, or one pixel more to make it even; the edge is then repeated.
    pub fn web_frame(&mut self, picture: &Picture, size: Size) -> Result<frame::Video> {
        if picture.size().even() != size {
            let found = picture.size();
            return Err(Error::Invalid(format!("a {found} picture does not belong in a {size} video")));
        }
        let mut rgba = rgba_frame(picture, size);
        rgba.set_color_range(Range::JPEG);
        let mut web = frame::Video::empty();
        self.scaler(Coding::rgba(size), Coding::web(size))?.run(&rgba, &mut web).map_err(failed())?;
        Ok(web)
    }

    fn scaler(&mut self, from: Coding, to: Coding) -> Result<&mut Context> {
        let kept = self.scaler.take().filter(|kept| (kept.0, kept.1) == (from, to));
        let scaler = kept.map_or_else(|| scaler(from, to), |(.., scaler)| Ok(scaler))?;
        Ok(&mut self.scaler.insert((from, to, scaler)).2)
    }
}

fn failed() -> impl FnOnce(ffmpeg_next::Error) -> Error {
    Error::doing("convert a picture")
}

/// A frame of `size`, which is no smaller than the picture, with the picture's edges repeated.
pub(crate) fn rgba_frame(picture: &Picture, size: Size) -> frame::Video {
    let mut frame = frame::Video::new(Pixel::RGBA, size.width, size.height);
    let stride = frame.stride(0);
    let row_bytes = picture.size().width as usize * 4;
    let rows = picture.rgba().chunks_exact(row_bytes);
    let last_row = rows.clone().next_back().into_iter().cycle();
    for (target, row) in frame.data_mut(0).chunks_mut(stride).zip(rows.chain(last_row)) {
        target[..row_bytes].copy_from_slice(row);
        for extra in target[row_bytes..size.width as usize * 4].chunks_exact_mut(4) {
            extra.copy_from_slice(&row[row_bytes - 4..]);
        }
    }
    frame
}

#[expect(unsafe_code)]
fn scaler(from: Coding, to: Coding) -> Result<Context> {
    let mut flags = if from.size == to.size { Flags::BILINEAR } else { Flags::BICUBIC };
    // The quick ways keep only eight bits.
    flags.set(Flags::ACCURATE_RND, from.hdr.is_some());
    let mut scaler = Context::get(
        from.format,
        from.size.width,
        from.size.height,
        to.format,
        to.size.width,
        to.size.height,
        flags,
    )
    .map_err(Error::doing("convert pictures of this kind"))?;
    const UNCHANGED: i32 = 1 << 16;
    // swscale assumes BT.601 unless it is told, and the safe wrapper cannot tell it.
    // SAFETY: the scaler is live and ours alone, and the coefficient tables are static.
    unsafe {
        ffi::sws_setColorspaceDetails(
            scaler.as_mut_ptr(),
            ffi::sws_getCoefficients(from.matrix),
            from.full_range.into(),
            ffi::sws_getCoefficients(to.matrix),
            to.full_range.into(),
            0,
            UNCHANGED,
            UNCHANGED,
        );
    }
    Ok(scaler)
}
