use crate::{
    FrameNumber, Gap,
    block::{BlockInfo, BlockKind},
    limits,
    memory::shortened,
};

const LINE_CHARACTERS: usize = 100;

/// The frames that a recording holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extent {
    /// How many there are.
    pub frames: u64,
    /// The first.
    pub first_frame: FrameNumber,
    /// The last.
    pub last_frame: FrameNumber,
    /// The first one's time. Times that users see and type count from here.
    pub first_time: f64,
    /// The last one's time.
    pub last_time: f64,
}

/// A block of frames, and the frames that are missing just before it.
#[derive(Clone)]
pub(crate) struct Entry {
    pub info: BlockInfo,
    pub gap: Option<Gap>,
}

/// What the heads of a trace's blocks say: where each frame is, and what is missing.
#[derive(Default)]
pub(crate) struct Index {
    pub entries: Vec<Entry>,
    pub gaps: Vec<Gap>,
    pub complete: bool,
    /// The offset after the last sound block.
    pub end: u64,
    frames: u64,
    reason_bytes: usize,
    /// Whether the headers are behind us, so that damage means lost frames.
    past_headers: bool,
    /// The gap that the next block of frames follows.
    open_gap: Option<Gap>,
}

impl Index {
    /// Adds the next sound block. `marked` is the gap that it holds, if it is a gap block.
    pub fn add(&mut self, info: BlockInfo, marked: Option<Gap>, tick_hz: f64) {
        let skipped = info.offset.saturating_sub(self.end);
        let last = self.entries.last().map(|entry| entry.info);
        let has_frames = info.frames > 0;
        if info.kind == BlockKind::Frames
            && (!has_frames || last.is_some_and(|last| info.first_frame <= last.last_frame))
        {
            // A copy of an earlier block, or one from another recording: it counts as damage.
            return;
        }
        if skipped > 0 {
            let after_last =
                self.open_gap.as_ref().map(|gap| gap.to.0).or(last.map(|last| last.last_frame.0 + 1));
            match info.kind {
                BlockKind::Frames | BlockKind::Gap => {
                    // Nothing says where lost first frames began, so this supposes one block of them.
                    let guess = info.first_frame.0.saturating_sub(tick_hz.ceil() as u64);
                    let from = after_last.or(self.past_headers.then_some(guess)).unwrap_or(u64::MAX);
                    self.add_gap(Gap::new(from, info.first_frame.0, "damaged"));
                }
                BlockKind::End if has_frames => {
                    self.add_gap(Gap::new(
                        after_last.unwrap_or(info.first_frame.0),
                        info.last_frame.0 + 1,
                        "damaged",
                    ));
                }
                _ => {}
            }
        }
        self.end = info.end();
        self.past_headers |= info.kind != BlockKind::Header;
        match (info.kind, marked) {
            (BlockKind::Frames, _) => {
                self.frames += u64::from(info.frames);
                self.entries.push(Entry { info, gap: self.open_gap.take() });
            }
            (BlockKind::Gap, Some(gap)) => self.add_gap(gap),
            (BlockKind::End, _) => {
                self.complete = true;
                if has_frames {
                    self.note_true_start(info.first_frame);
                }
            }
            _ => {}
        }
    }

    fn add_gap(&mut self, mut gap: Gap) {
        self.reason_bytes += gap.reason.len();
        if self.reason_bytes > limits::GAP_REASON_BYTES {
            gap.reason = shortened(&gap.reason, LINE_CHARACTERS).into();
        }
        if gap.from < gap.to {
            let from = self.open_gap.take().map_or(gap.from, |open| open.from);
            self.open_gap = Some(Gap { from, ..gap.clone() });
            self.gaps.push(gap);
        }
    }

    /// The end block knows the first frame, which settles what damage at the start has cost.
    fn note_true_start(&mut self, first_frame: FrameNumber) {
        let Some(first) = self.entries.first_mut() else { return };
        let found = first.info.first_frame;
        if self.gaps.first().is_some_and(|gap| gap.from < found && &*gap.reason != "damaged") {
            return;
        }
        self.gaps.retain(|gap| gap.from >= found);
        first.gap = (first_frame < found).then(|| Gap::new(first_frame.0, found.0, "damaged"));
        self.gaps.splice(..0, first.gap.clone());
    }

    pub fn extent(&self) -> Option<Extent> {
        let (first, last) = (self.entries.first()?.info, self.entries.last()?.info);
        Some(Extent {
            frames: self.frames,
            first_frame: first.first_frame,
            last_frame: last.last_frame,
            first_time: first.first_time,
            last_time: last.last_time,
        })
    }
}
