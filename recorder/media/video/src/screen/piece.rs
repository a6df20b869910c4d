//! What the threads of a recording of the screen give.

use std::time::{Duration, Instant};

use ffmpeg_next::Packet;

use crate::{Result, Sample};

/// A coded picture, or a little sound.
pub struct Piece {
    /// When it was on the screen, or began to be heard.
    pub at: Instant,
    pub(super) content: Content,
}

pub(super) enum Content {
    Picture(Packet),
    Sound { track: usize, samples: Vec<Sample> },
}

impl Piece {
    /// At least this long, and about a third of a second, as in the video of our own game.
    pub const BETWEEN_KEYFRAMES: Duration = Duration::from_millis(320);

    pub fn is_picture(&self) -> bool {
        matches!(self.content, Content::Picture(_))
    }

    /// A file starts on such a picture. Once a picture is left out, so must all be until the next of these.
    pub fn is_keyframe(&self) -> bool {
        matches!(&self.content, Content::Picture(packet) if packet.is_key())
    }
}

pub(super) enum News {
    Piece(Piece),
    Warning(String),
    /// There are no more pictures.
    Ended(Result<()>),
}
