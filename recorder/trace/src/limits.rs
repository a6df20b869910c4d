//! The sizes past which a trace is refused, so that a bad file cannot exhaust memory.

/// Bots present in one frame.
pub const BOTS: usize = 4096;

/// Props present in one frame.
pub const PROPS: usize = 4096;

/// Teams with a score and objectives with a state, together.
pub(crate) const SCORES_AND_OBJECTIVES: usize = 65_536;

/// Branches that one bot runs at once, in a trace that is diagnosed.
#[doc(hidden)]
pub const BRANCHES: usize = 256;

/// Bytes in the names of those branches together.
#[doc(hidden)]
pub const BRANCH_BYTES: usize = 16 << 10;

/// Bytes of memory that the bots, scores and gaps of a whole recording take in its summary.
pub(crate) const SUMMARY_BYTES: usize = 512 << 20;

/// Bytes in the reasons of all gaps, after which each is cut to a line.
pub(crate) const GAP_REASON_BYTES: usize = 16 << 20;

/// Bytes in the header with its level geometry, after decompression.
pub const HEADER_BYTES: usize = 256 << 20;

/// The highest frame number: the last integer that JSON readers keep exactly.
pub const FRAME_NUMBER: u64 = (1 << 53) - 1;

/// Bytes in one block of frames, after decompression.
pub(crate) const FRAME_BLOCK_BYTES: usize = 64 << 20;

/// Bytes of memory that the values of the header, or of one block, take once they are decoded.
pub(crate) const DECODED_BYTES: usize = 1 << 30;

/// A block closes once the frames after its first have this many bytes beside their columns.
pub(crate) const BLOCK_NOTE_BYTES: usize = 2 << 20;

/// A block closes at this many frames, however little time they span.
pub(crate) const BLOCK_FRAMES: usize = 1024;

/// A block closes once it holds this many bots, props, events and shape points in all.
pub(crate) const BLOCK_WEIGHT: usize = 32_768;
