//! A video to read: a recording's, a server's or a bare file.

use std::ops::Range;
use std::path::Path;

use ffmpeg_next::Rational;

use crate::convert::Converter;
use crate::decode::Decoder;
use crate::demux::Demuxer;
use crate::picture::Orientation;
use crate::playlist::Playlist;
use crate::remote::Remote;
use crate::{Alignment, Media, Picture, RemoteFile, Result, Size, Sound, attached, folder, rate};

/// Sound that outlasts the pictures by less than this is only what encoders and torn files leave.
const SOUND_OVERHANG_SECONDS: f64 = 0.25;

/// Opening takes the same time however long the video is. It sees what had been written by then:
/// open a growing recording again to see more.
///
/// ```no_run
/// # fn main() -> botscope_video::Result<()> {
/// let (frame, tick_hz) = (600.0, 60.0);
/// if let Some(mut video) = botscope_video::Video::of_recording("match".as_ref())? {
///     let (shown_time, picture) = video.picture_at(frame / tick_hz)?;
///     println!("{picture:?} shows frame {}", (shown_time * tick_hz).round());
/// }
/// # Ok(()) }
/// ```
pub struct Video {
    pub(crate) decoder: Decoder,
    converter: Converter,
    size: Size,
    rate: f64,
    /// When the last picture would end, were it not held for the sound.
    pictures_end: f64,
    end: f64,
}

impl Video {
    /// On the recording's clock; `None` if it has no video. An attached video comes before a
    /// captured one.
    pub fn of_recording(recording: &Path) -> Result<Option<Self>> {
        if let Some((media, alignment)) = attached::find(recording)? {
            return Self::of_one(Demuxer::open(media)?, alignment).map(Some);
        }
        folder::captured(recording)?.map(Self::new).transpose()
    }

    /// A server's [`remux`](crate::remux) of a recording's video, on that recording's clock.
    pub fn of_remote(file: impl RemoteFile + 'static) -> Result<Self> {
        let file = Demuxer::open(Media::Remote(Remote::new(file)))?;
        let alignment = file.tag.and_then(|tag| tag.alignment);
        Self::of_one(file, alignment.unwrap_or(Alignment::at(0.0)).checked()?)
    }

    /// A bare file, whose clock starts with its first picture.
    pub fn of_file(path: &Path) -> Result<Self> {
        let file = Demuxer::open(Media::File(path.to_owned()))?;
        Self::of_one(file, Alignment::at(0.0))
    }

    fn of_one(file: Demuxer, alignment: Alignment) -> Result<Self> {
        let files = vec![(file.media.clone(), alignment)];
        Self::new(Playlist::new(file, files))
    }

    fn new(mut playlist: Playlist) -> Result<Self> {
        let pictures_end = playlist.end()?;
        let sound_end = playlist.sound_end(pictures_end)?;
        let end = if sound_end - pictures_end > SOUND_OVERHANG_SECONDS { sound_end } else { pictures_end };
        let decoder = Decoder::new(playlist)?;
        let (codec, file) = (&decoder.codec, &decoder.playlist().open);
        if codec.width() == 0 || codec.height() == 0 {
            return Err(file.media.unreadable("its pictures are too damaged to have a size"));
        }
        let stored = Size::new(codec.width(), codec.height());
        Ok(Self {
            size: in_square_pixels(stored, file.pixel_shape, codec.aspect_ratio())
                .turned(file.orientation.quarter_turns),
            rate: rate::fraction(file.rate)?.into(),
            converter: Converter::default(),
            decoder,
            pictures_end,
            end,
        })
    }

    /// Upright, in square pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Pictures a second; the usual figure where it varies.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// From the start of the first picture to the end of the last, which is held while sound goes on.
    pub fn span(&self) -> Range<f64> {
        self.alignment().start..self.end
    }

    pub fn alignment(&self) -> Alignment {
        self.decoder.playlist().alignment()
    }

    /// Its sound tracks, in the file's order.
    pub fn sounds(&self) -> Vec<Sound> {
        let file = &self.decoder.playlist().open;
        let sound = |&stream| Sound::of_video(file.media.clone(), stream, file.origin, self.alignment());
        file.sounds.iter().map(sound).collect()
    }

    /// How many more it has, in codecs that this FFmpeg cannot decode.
    pub fn unknown_sounds(&self) -> usize {
        self.decoder.playlist().open.unknown_sounds
    }

    /// Whether its coded pictures are of `size`, and are shown with no turning or stretching.
    pub(crate) fn is_stored_as(&self, size: Size) -> bool {
        let (codec, file) = (&self.decoder.codec, &self.decoder.playlist().open);
        let stored = Size::new(codec.width(), codec.height());
        let by_the_stream = in_square_pixels(stored, None, codec.aspect_ratio());
        [self.size, stored, by_the_stream] == [size; 3] && file.orientation == Orientation::default()
    }

    /// How many of the pictures decoded so far were damaged.
    pub fn damaged_pictures(&self) -> usize {
        self.decoder.damaged
    }

    /// The picture on show at `time`, and the time at which it starts, which tells the frame that
    /// it shows. Outside [`span`](Self::span) that is the first or the last picture.
    ///
    /// Stepping either way is cheap. A jump decodes from the keyframe before.
    pub fn picture_at(&mut self, time: f64) -> Result<(f64, Picture)> {
        self.fitted_picture_at(time, self.size)
    }

    /// As [`picture_at`](Self::picture_at), scaled to fit `frame` and centred on black.
    pub fn fitted_picture_at(&mut self, time: f64, frame: Size) -> Result<(f64, Picture)> {
        let Demuxer { orientation, pixel_shape, .. } = self.decoder.playlist().open;
        let time = time.min(self.end).max(self.alignment().start);
        let (start, decoded) = self.decoder.frame_at(time)?;
        // A stream may change its size part way.
        let stored = Size::new(decoded.width(), decoded.height());
        let shown = in_square_pixels(stored, pixel_shape, decoded.aspect_ratio());
        let size = shown.fitted_in(frame.turned(orientation.quarter_turns));
        let picture = self.converter.picture(decoded, size)?;
        Ok((start, picture.upright(orientation).framed(frame)))
    }

    /// When each picture that starts inside `range` does so, and when the last of them ends.
    /// Nothing is decoded.
    pub fn picture_times(&mut self, range: Range<f64>) -> Result<(Vec<f64>, f64)> {
        let playlist = self.decoder.playlist_mut();
        let (from, to) = (range.start - playlist.slack(), range.end - playlist.slack());
        let stamps = playlist.stamps(range.start, range.end)?;
        // A picture that is held for the sound is repeated, so that it can be cut and faded like any other.
        let [first, last] =
            [from, to].map(|time| ((time.min(self.end) - self.pictures_end) * self.rate).max(0.0) as u64);
        let repeats = (first..=last + 1).map(|index| self.pictures_end + index as f64 / self.rate);
        let repeats = repeats.filter(|time| time + 0.5 / self.rate < self.end);
        let times = stamps.iter().map(|stamp| stamp.time).chain(repeats);
        let end = times.clone().find(|&time| time >= to).unwrap_or(self.end);
        Ok((times.filter(|time| (from..to).contains(time)).collect(), end))
    }
}

/// The container's shape of a pixel comes before the stream's.
fn in_square_pixels(stored: Size, container: Option<f64>, stream: Rational) -> Size {
    let mut shapes = container.into_iter().chain([stream.into()]);
    let shape = shapes.find(|shape| (0.25..=4.0).contains(shape)).unwrap_or(1.0);
    Size::new(((f64::from(stored.width) * shape).round() as u32).max(1), stored.height)
}
