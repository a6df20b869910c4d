use std::{io, path::PathBuf};

use crate::{BotId, FrameNumber, block::VERSION, limits};

/// Why a recording could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This folder holds a recording, and nothing overwrites one.
    #[error("{} already holds a recording; choose another folder", .0.display())]
    Exists(PathBuf),

    /// This folder holds no recording.
    #[error("{} is not a recording: it has no {}", .0.display(), crate::TRACE_FILE)]
    NotFound(PathBuf),

    /// The recording could not be started.
    #[error("cannot create {}: {cause}", path.display())]
    Create {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },

    /// The disk failed or is full.
    #[error("cannot write {}: {cause}; the frames written before this can be read", path.display())]
    Write {
        /// The trace file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },

    /// The bytes of the recording could not be fetched.
    #[error("cannot read {name}: {cause}")]
    Read {
        /// Its path or URL.
        name: String,
        /// What the system said.
        cause: io::Error,
    },

    /// The file or URL of this name has no header that can be read.
    #[error("{0} has no readable header: it is not a Botscope trace, or its start is lost")]
    NoHeader(String),

    /// A later release wrote the recording, in this version of the format.
    #[error(
        "this trace has format version {0}, and this Botscope reads up to version {newest}; update Botscope",
        newest = VERSION
    )]
    NewerVersion(u8),

    /// A part of the recording passes its checksums and makes no sense.
    #[error("the block at byte {offset} cannot be decoded: {cause}")]
    BadBlock {
        /// Where it starts in the trace file.
        offset: u64,
        /// What is wrong with it.
        cause: String,
    },

    /// The header is refused, for this reason.
    #[error("the header is wrong: {0}")]
    BadHeader(String),

    /// A frame's number is not above that of the frame before.
    #[error("frame {frame} follows frame {previous}; frame numbers must rise")]
    FrameOrder {
        /// The frame that is refused.
        frame: FrameNumber,
        /// The frame before.
        previous: FrameNumber,
    },

    /// A frame's number is above [`limits::FRAME_NUMBER`].
    #[error("frame {0} is past the highest frame number, {max}", max = limits::FRAME_NUMBER)]
    FrameTooHigh(FrameNumber),

    /// A frame's time is not finite, or is less than that of the frame before.
    #[error("frame {frame} is at {time} s, after a frame at {previous} s; time must not run backwards")]
    TimeOrder {
        /// The frame that is refused.
        frame: FrameNumber,
        /// Its time, in seconds.
        time: f64,
        /// The time of the frame before.
        previous: f64,
    },

    /// A bot was sampled with no position at all.
    #[error("bot {0} has no \"pos\"")]
    NoPosition(BotId),

    /// One frame lists this bot twice.
    #[error("bot {0} is listed twice in one frame")]
    DuplicateBot(BotId),

    /// More than [`limits::BOTS`] are present.
    #[error(
        "more than {max} bots at once; mark the ones that are gone as having left",
        max = limits::BOTS
    )]
    TooManyBots,

    /// More than [`limits::PROPS`] are present.
    #[error("more than {max} props at once; mark the ones that are gone as having left", max = limits::PROPS)]
    TooManyProps,

    /// More names have been given a score or an objective's state than a frame can hold.
    #[error("more than {max} scores and objectives; each name stays for the rest of the match", max = limits::SCORES_AND_OBJECTIVES)]
    TooManyObjectives,

    /// A prop that joins is refused, for this reason.
    #[error("{0}")]
    BadProp(String),

    /// The header or a frame does not fit in a block.
    #[error("{what} takes {bytes} bytes, and the limit is {limit}")]
    TooLarge {
        /// The header, or which frame.
        what: String,
        /// Its size before compression.
        bytes: usize,
        /// The most that fits.
        limit: usize,
    },

    /// A frame holds so much that readers would refuse it.
    #[error("frame {frame} could not be read back: {cause}")]
    Unreadable {
        /// The frame that is refused.
        frame: FrameNumber,
        /// What a reader would say.
        cause: String,
    },

    /// One of Botscope's tools would have to keep more of the trace than it allows itself.
    #[doc(hidden)]
    #[error("{what} would take more memory than the limit of {} MiB", limit >> 20)]
    TooMuchMemory { what: &'static str, limit: usize },

    /// A bot's `behaviour` is far larger than any AI's, and too large to be followed.
    #[doc(hidden)]
    #[error(
        "the \"behaviour\" of bot {bot} in frame {frame} is over the limit of {} branches or {} KiB",
        limits::BRANCHES, limits::BRANCH_BYTES >> 10
    )]
    TooManyBranches { bot: BotId, frame: FrameNumber },

    /// The recorder has failed before, for this reason.
    #[error("the recorder stopped earlier: {0}")]
    Stopped(String),
}
