//! A trace that is arriving: cutting its bytes into blocks.

use botscope_diagnose::Settings;
use botscope_trace::block::{self, BlockInfo, BlockKind, Scan};

use super::indexer::Indexer;
use crate::{
    error::{HttpError, Result, http_error, require},
    limits,
    store::{Batch, Entries, Piece},
};

#[derive(Default)]
pub struct Arriving {
    /// The bytes that may yet turn out to start a block, and where they lie in the file.
    tail: Vec<u8>,
    tail_offset: u64,
    /// There is one from the header on.
    indexer: Option<Indexer>,
    settings: Settings,
}

impl Arriving {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn length(&self) -> u64 {
        self.tail_offset + self.tail.len() as u64
    }

    /// Takes in new bytes. It comes back unless the session is no longer live.
    pub fn take(mut self, bytes: &[u8], is_last: bool) -> Result<(Option<Self>, Batch)> {
        let (mut pieces, entries) = self.read(bytes)?;
        if !bytes.is_empty() && !self.tail.is_empty() {
            pieces.push(Piece { offset: self.tail_offset, block: None, data: self.tail.clone() });
        }
        let no_header = || {
            http_error!(UNPROCESSABLE_ENTITY, "this does not start with the whole header of a Botscope trace")
        };
        let (indexer, is_bulk) =
            (self.indexer.take().ok_or_else(no_header)?, bytes.len() >= limits::BATCH_BYTES / 2);
        let (indexer, findings) = indexer.findings(self.length(), is_last, is_bulk);
        let arriving = indexer.map(|indexer| Self { indexer: Some(indexer), ..self });
        Ok((arriving, Batch { pieces, entries, findings }))
    }

    /// Takes in bytes that are stored and indexed already, and gives their entries again.
    pub fn recall(mut self, bytes: &[u8]) -> Result<(Self, Entries)> {
        self.read(bytes).map(|(_, entries)| (self, entries))
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(Vec<Piece>, Entries)> {
        self.tail.extend_from_slice(bytes);
        let (blocks, settled) = scan(&self.tail, self.tail_offset)?;
        let (mut pieces, mut offset) = (Vec::new(), self.tail_offset);
        let mut cut = |end: u64, block| {
            let data = &self.tail[(offset - self.tail_offset) as usize..(end - self.tail_offset) as usize];
            pieces.extend((!data.is_empty()).then(|| Piece { offset, block, data: data.to_vec() }));
            offset = end;
        };
        for block in blocks {
            cut(block.offset, None);
            cut(block.end(), Some(block));
        }
        cut(self.tail_offset + settled as u64, None);
        (self.tail, self.tail_offset) = (self.tail[settled..].to_vec(), offset);
        let most = limits::BLOCK_BYTES;
        require!(
            self.tail.len() <= most,
            PAYLOAD_TOO_LARGE,
            "a block is over the limit of {} MiB",
            most >> 20
        );

        if self.indexer.is_none() && pieces.iter().filter_map(|piece| piece.block).any(|it| is_header(&it)) {
            self.indexer = Some(Indexer::new(&mut pieces, self.settings.clone())?);
        }
        let entries = self.indexer.as_mut().map(|indexer| indexer.read(&mut pieces)).transpose()?;
        Ok((pieces, entries.unwrap_or_default()))
    }
}

/// Whether the start of a trace is enough to make a session of.
pub fn has_header(start: &[u8]) -> Result<bool> {
    Ok(scan(start, 0)?.0.iter().any(is_header))
}

fn is_header(block: &BlockInfo) -> bool {
    matches!(block.kind, BlockKind::Header | BlockKind::SpareHeader)
}

/// The sound blocks in `bytes`, and how many of the bytes are those or damage whatever follows.
fn scan(bytes: &[u8], offset: u64) -> Result<(Vec<BlockInfo>, usize)> {
    let (mut blocks, mut at, mut unfinished) = (Vec::new(), 0, None);
    while at < bytes.len() {
        at += match block::scan(&bytes[at..], offset + at as u64) {
            Scan::Block(block) => {
                blocks.push(block);
                unfinished = None;
                block.bytes as usize
            }
            Scan::Damaged(length) => length,
            Scan::Newer(version) => {
                return Err(HttpError::unusable(botscope_trace::Error::NewerVersion(version)));
            }
            // As a rule the rest of it is on its way. If it has lost bytes, a sound block follows.
            _ => {
                unfinished.get_or_insert(at);
                1
            }
        };
    }
    Ok((blocks, unfinished.unwrap_or(at)))
}
