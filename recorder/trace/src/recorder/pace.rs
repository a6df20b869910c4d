//! How far the disk may fall behind the game, and what happens then.

/// What a [`Recorder`](crate::Recorder) does when the disk cannot keep up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Never make the game wait: drop frames, and mark the gap in the trace.
    #[default]
    RealTime,
    /// Never drop a frame: make the game wait. For runs that go as fast as they can.
    Headless,
}

/// How much may be on its way to the disk.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    /// For frames that await the encoder: about half a minute of twelve bots.
    pub queue_bytes: usize,
    /// For blocks that await the disk: about an hour of twelve bots.
    pub disk_bytes: usize,
}

pub(super) const CAPACITY: Capacity = Capacity { queue_bytes: 4 << 20, disk_bytes: 32 << 20 };
