//! The trace file as a row of checksummed blocks, for code that stores or moves recordings.
//!
//! A game needs none of this. Nothing here does I/O, so files, sockets and databases share it.

mod builder;
mod columns;
mod decode;
mod encode;
mod head;
mod meter;
mod payload;
mod predict;
mod rows;
mod series;
mod track;

use std::sync::Arc;

pub(crate) use builder::{BlockBuilder, Sealed};
use head::HEAD_BYTES;
pub(crate) use head::VERSION;
pub use head::{BlockInfo, BlockKind, Scan, scan};
use serde::de::DeserializeOwned;

use crate::{Error, Frame, Gap, Header};

/// Decodes a whole block of the kind [`BlockKind::Header`] or [`BlockKind::SpareHeader`].
pub fn decode_header(info: &BlockInfo, block: &[u8]) -> Result<Header, Error> {
    let header: Header = decode(info, block)?;
    header.check()?;
    Ok(header)
}

/// Decodes a whole block of the kind [`BlockKind::Gap`].
pub(crate) fn decode_gap(info: &BlockInfo, block: &[u8]) -> Result<Gap, Error> {
    decode(info, block)
}

/// Decodes a whole block of the kind [`BlockKind::Frames`]. It needs no other block but the header.
pub fn decode_frames(header: &Arc<Header>, info: &BlockInfo, block: &[u8]) -> Result<Vec<Arc<Frame>>, Error> {
    payload::unpack(block)
        .and_then(|raw| decode::decode(header, info, &raw))
        .map_err(|cause| bad(info, cause))
}

fn decode<T: DeserializeOwned>(info: &BlockInfo, block: &[u8]) -> Result<T, Error> {
    payload::unpack(block).and_then(|raw| payload::from_bytes(&raw).next()).map_err(|cause| bad(info, cause))
}

fn bad(info: &BlockInfo, cause: String) -> Error {
    Error::BadBlock { offset: info.offset, cause }
}
