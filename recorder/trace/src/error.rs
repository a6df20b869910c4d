use std::{io, path::PathBuf};

use crate::{BotId, FrameNumber, block, limits};

/// Why a recording could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("{} already holds a recording; choose another folder", .0.display())]
    Exists(PathBuf),

    #[error("{} is not a recording: it has no {}", .0.display(), crate::TRACE_FILE)]
    NotFound(PathBuf),

    #[error("cannot create {}: {cause}", path.display())]
    Create { path: PathBuf, cause: io::Error },

    #[error("cannot write {}: {cause}; the frames written before this can be read", path.display())]
    Write { path: PathBuf, cause: io::Error },

    #[error("cannot read {name}: {cause}")]
    Read { name: String, cause: io::Error },

    #[error("{0} has no readable header: it is not a Botscope trace, or its start is lost")]
    NoHeader(String),

    #[error(
        "this trace has format version {0}, and this Botscope reads up to version {newest}; update Botscope",
        newest = block::VERSION
    )]
    NewerVersion(u8),

    #[error("the block at byte {offset} cannot be decoded: {cause}")]
    BadBlock { offset: u64, cause: String },

    #[error("the header is wrong: {0}")]
    BadHeader(String),

    #[error("frame {frame} follows frame {previous}; frame numbers must rise")]
    FrameOrder { frame: FrameNumber, previous: FrameNumber },

    #[error("frame {0} is past the highest frame number, {max}", max = limits::FRAME_NUMBER)]
    FrameTooHigh(FrameNumber),

    #[error("frame {frame} is at {time} s, after a frame at {previous} s; time must not run backwards")]
    TimeOrder { frame: FrameNumber, time: f64, previous: f64 },

    #[error("bot {0} has no \"pos\"")]
    NoPosition(BotId),

    #[error("bot {0} is listed twice in one frame")]
    DuplicateBot(BotId),

    #[error(
        "more than {max} bots at once; mark the ones that are gone as having left",
        max = limits::BOTS
    )]
    TooManyBots,

    #[error("{what} takes {bytes} bytes, and the limit is {limit}")]
    TooLarge { what: String, bytes: usize, limit: usize },

    #[error("the recorder stopped earlier: {0}")]
    Stopped(String),
}
