//! Gathering frames into blocks.

use std::sync::Arc;

use super::{BlockInfo, BlockKind, frames::encode_frames, payload::Packer};
use crate::{Bot, Error, Frame, FrameNumber, Gap, Header, Value, assembler::check_order, limits};

/// A block closes when it spans this many seconds of the trace.
const BLOCK_SECONDS: f64 = 1.0;

/// This many values of a blackboard take about as much memory as a bot's sample does.
const VALUES_TO_A_SAMPLE: usize = 8;

/// An encoded block on its way to the disk.
pub(crate) struct Sealed {
    pub bytes: Vec<u8>,
    /// The frames that are lost if it is not written, from the first to the last.
    pub covers: (FrameNumber, FrameNumber),
}

/// Takes frames and gives the blocks of a trace file, in order.
pub(crate) struct BlockBuilder {
    header: Arc<Header>,
    packer: Packer,
    open: Vec<Arc<Frame>>,
    open_weight: usize,
    /// The range of all the frames so far, as the end block states it.
    whole: Option<BlockInfo>,
    sealed: Vec<Sealed>,
}

impl BlockBuilder {
    /// A builder for a new recording, and the bytes that its file starts with.
    pub fn start(mut header: Header) -> Result<(Self, Vec<u8>), Error> {
        header.check()?;
        header.id = uuid::Uuid::new_v4().simple().to_string().into();
        let now = || humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string().into();
        header.date.get_or_insert_with(now);
        header.bots.iter_mut().for_each(crate::BotInfo::name_if_unnamed);
        header.props.iter_mut().for_each(crate::PropInfo::name_if_unnamed);

        let mut packer = Packer::new();
        let mut bytes = packer.pack_value(BlockInfo::new(BlockKind::Header), &header)?;
        bytes.extend(packer.pack_value(BlockInfo::new(BlockKind::SpareHeader), &header.without_level())?);
        let header = Arc::new(header);
        Ok((
            Self { header, packer, open: Vec::new(), open_weight: 0, whole: None, sealed: Vec::new() },
            bytes,
        ))
    }

    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// How many frames are in the block that is still open.
    pub fn open_frames(&self) -> usize {
        self.open.len()
    }

    pub fn push(&mut self, frame: Arc<Frame>) -> Result<(), Error> {
        check_order(self.whole.map(|whole| (whole.last_frame, whole.last_time)), frame.number, frame.time)?;
        let block_is_due =
            self.open.first().is_some_and(|first| frame.time - first.time > BLOCK_SECONDS - 1e-6);
        if block_is_due || frame.gap.is_some() {
            self.close()?;
        }
        if let Some(gap) = &frame.gap {
            self.push_gap(gap)?;
        }
        let start =
            BlockInfo { first_frame: frame.number, first_time: frame.time, ..BlockInfo::new(BlockKind::End) };
        self.whole = Some(BlockInfo {
            last_frame: frame.number,
            last_time: frame.time,
            ..self.whole.unwrap_or(start)
        });

        let points: usize = frame.shapes.iter().map(|shape| shape.points.len()).sum();
        self.open_weight +=
            frame.bots.len() + frame.props.len() + frame.events.len() + frame.shapes.len() + points;
        self.open_weight +=
            self.open.last().map_or(0, |before| new_values(before, &frame) / VALUES_TO_A_SAMPLE);
        self.open.push(frame);
        if self.open.len() >= limits::BLOCK_FRAMES || self.open_weight >= limits::BLOCK_WEIGHT {
            self.close()?;
        }
        Ok(())
    }

    /// Marks frames as lost. The open block must have been closed.
    pub fn push_gap(&mut self, gap: &Gap) -> Result<(), Error> {
        let block = self.gap_block(gap)?;
        self.sealed.push(block);
        Ok(())
    }

    pub fn gap_block(&mut self, gap: &Gap) -> Result<Sealed, Error> {
        let last = FrameNumber(gap.to.0.saturating_sub(1).min(limits::FRAME_NUMBER));
        let first = gap.from.min(last);
        let info = BlockInfo { first_frame: first, last_frame: last, ..BlockInfo::new(BlockKind::Gap) };
        Ok(Sealed { bytes: self.packer.pack_value(info, gap)?, covers: (first, last) })
    }

    /// Seals the open block, if it has any frames.
    pub fn close(&mut self) -> Result<(), Error> {
        self.open_weight = 0;
        let frames = std::mem::take(&mut self.open);
        if frames.is_empty() { Ok(()) } else { self.seal(&frames) }
    }

    fn seal(&mut self, frames: &[Arc<Frame>]) -> Result<(), Error> {
        match encode_frames(&mut self.packer, &self.header, frames) {
            Err(Error::TooLarge { .. }) if frames.len() > 1 => {
                let (early, late) = frames.split_at(frames.len() / 2);
                self.seal(early).and_then(|()| self.seal(late))
            }
            encoded => {
                self.sealed.push(Sealed {
                    bytes: encoded?,
                    covers: (frames[0].number, frames[frames.len() - 1].number),
                });
                Ok(())
            }
        }
    }

    /// The blocks that have been sealed since the last call.
    pub fn take_sealed(&mut self) -> Vec<Sealed> {
        std::mem::take(&mut self.sealed)
    }

    /// The block that marks the recording as complete.
    pub fn end_block(&mut self) -> Result<Vec<u8>, Error> {
        let info = match self.whole {
            Some(whole) => BlockInfo { frames: 1, ..whole },
            None => BlockInfo::new(BlockKind::End),
        };
        self.packer.pack_value(info, &())
    }
}

/// How many values are in the blackboards that have changed.
fn new_values(before: &Frame, frame: &Frame) -> usize {
    let count = |bot: &Bot| {
        let board = bot.state.blackboard.get()?;
        let was = before.bot(bot.id).and_then(|before| before.state.blackboard.get());
        was.is_none_or(|was| !Arc::ptr_eq(was, board))
            .then(|| board.values().map(Value::count).sum::<usize>())
    };
    frame.bots.iter().filter_map(count).sum()
}
