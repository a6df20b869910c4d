//! The sizes past which an import is refused. docs/recording.md states these, and those of a
//! recording, which are in `botscope_trace::limits`.

/// Bytes in the first line, which may hold a level's geometry.
pub const HEADER_LINE_BYTES: usize = 128 << 20;

/// Bytes in any other line.
pub const LINE_BYTES: usize = 16 << 20;

/// Bytes of memory that the first line may take once it is parsed. Small objects take a hundred times their text.
pub const HEADER_LINE_MEMORY: usize = 2 << 30;

/// The same for any other line.
pub const LINE_MEMORY: usize = 512 << 20;

/// Lists and objects inside each other.
pub const NESTING: usize = 32;

/// Bytes of CSV that are held in memory to put the rows in order.
pub const SORTED_CSV_BYTES: usize = 1 << 30;

/// Different text ids in one trace.
pub const TEXT_IDS: usize = 1 << 20;

/// Bytes in all of those.
pub const TEXT_ID_BYTES: usize = 128 << 20;

/// Bytes of memory in all that holds from frame to frame, with the bots and props that are yet to appear.
pub const HELD_MEMORY: usize = 1 << 30;

/// Bytes in the rows of a table that make one frame.
pub const FRAME_ROW_BYTES: usize = 64 << 20;

/// Triangles that `walls` and `tiles` are raised into. No more would fit in a recording's header.
pub const WALL_TRIANGLES: usize = 6_000_000;

/// Corners in the polygons of one line's flat props, each of which becomes three triangles.
pub const PROP_CORNERS: usize = 500_000;

/// Bytes in the file of a floor picture.
pub const PICTURE_BYTES: u64 = 64 << 20;

/// Bytes of lines that are held in memory while they are looked at ahead of their turn.
pub const LOOK_AHEAD_BYTES: usize = 32 << 20;
