//! Lets a [`Reader`](botscope_trace::Reader) follow an upload, so that the server sees the very
//! frames and gaps that `botscope info` sees in the file.

use std::{
    ops::Range,
    sync::{Arc, Mutex},
};

use botscope_trace::{BlockSource, Error, block::BlockInfo};

use crate::{slots::lock, store::Piece};

/// It holds the newest pieces only, which is enough for a reader that never looks back.
#[derive(Clone, Default)]
pub struct PieceSource(Arc<Mutex<Vec<Piece>>>);

impl PieceSource {
    /// Offers these pieces for as long as `read` runs.
    pub fn lend<T>(&self, pieces: &mut Vec<Piece>, read: impl FnOnce() -> T) -> T {
        std::mem::swap(pieces, &mut lock(&self.0));
        let outcome = read();
        std::mem::swap(pieces, &mut lock(&self.0));
        outcome
    }
}

impl BlockSource for PieceSource {
    fn name(&self) -> String {
        "the upload".to_owned()
    }

    fn blocks(&self, offset: u64) -> Result<Vec<BlockInfo>, Error> {
        Ok(lock(&self.0).iter().filter_map(|piece| piece.block).filter(|it| it.offset >= offset).collect())
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, Error> {
        let pieces = lock(&self.0);
        let within = pieces.iter().filter(|piece| range.contains(&piece.offset));
        Ok(within.map(|piece| &piece.data[..]).collect::<Vec<_>>().concat())
    }
}
