//! Gathering frames into blocks.

use std::sync::Arc;

use super::{BlockInfo, BlockKind, decode::decode, encode::OpenBlock, payload::Packer};
use crate::{Error, Frame, FrameNumber, Gap, Header, assembler::check_order, limits, roster::Roster};

/// A block closes when it spans this many seconds of the trace.
const BLOCK_SECONDS: f64 = 1.0;

/// No smaller payload can take more memory than readers allow.
const SURELY_READABLE_BYTES: usize = limits::DECODED_BYTES / 256;

/// An encoded block on its way to the disk.
pub(crate) struct Sealed {
    pub bytes: Vec<u8>,
    /// The frames that are lost if it is not written, from the first to the last.
    pub covers: (FrameNumber, FrameNumber),
}

/// Takes frames and gives the blocks of a trace file, in order.
pub(crate) struct BlockBuilder {
    roster: Roster,
    packer: Packer,
    open: Option<OpenBlock>,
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
        let roster = Roster::new(Arc::new(header));
        Ok((Self { roster, packer, open: None, whole: None, sealed: Vec::new() }, bytes))
    }

    pub fn header(&self) -> &Arc<Header> {
        self.roster.header()
    }

    /// How many frames are in the block that is still open.
    pub fn open_frames(&self) -> usize {
        self.open.as_ref().map_or(0, |open| open.info.frames as usize)
    }

    pub fn push(&mut self, frame: Arc<Frame>) -> Result<(), Error> {
        check_order(self.whole.map(|whole| (whole.last_frame, whole.last_time)), frame.number, frame.time)?;
        let block_is_due =
            self.open.as_ref().is_some_and(|open| frame.time - open.info.first_time > BLOCK_SECONDS - 1e-6);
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

        match &mut self.open {
            Some(open) => open.add(frame, &self.roster),
            None => self.open = Some(OpenBlock::new(frame, &self.roster)),
        }
        if self.open.as_ref().is_some_and(OpenBlock::is_full) { self.close() } else { Ok(()) }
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
        let Some(open) = self.open.take() else { return Ok(()) };
        let (info, sections) = (open.info, open.into_sections(self.roster.header()));
        let bytes = self.packer.pack(info, &sections)?;
        if sections.iter().map(Vec::len).sum::<usize>() > SURELY_READABLE_BYTES {
            let unreadable = |cause| Error::Unreadable { frame: info.last_frame, cause };
            decode(self.roster.header(), &info, &sections.concat()).map_err(unreadable)?;
        }
        self.sealed.push(Sealed { bytes, covers: (info.first_frame, info.last_frame) });
        Ok(())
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
