//! The sizes past which a trace is refused, so that a bad file cannot exhaust memory.

/// Bots present in one frame.
pub const BOTS: usize = 4096;

/// Props present in one frame.
pub const PROPS: usize = 4096;

/// Bytes in the header with its level geometry, after decompression.
pub const HEADER_BYTES: usize = 256 << 20;

/// The highest frame number: the last integer that JSON readers keep exactly.
pub const FRAME_NUMBER: u64 = (1 << 53) - 1;

/// Bytes in one block of frames, after decompression.
pub(crate) const FRAME_BLOCK_BYTES: usize = 64 << 20;

/// A block closes at this many frames, however little time they span.
pub(crate) const BLOCK_FRAMES: usize = 1024;

/// A block closes once it holds this many bots, props, events and shape points in all.
pub(crate) const BLOCK_WEIGHT: usize = 32_768;
