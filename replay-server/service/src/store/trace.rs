//! Reading a stored trace back.

use std::ops::Range;

use botscope_api::Page;
use botscope_trace::{
    Header,
    block::{self, BlockInfo},
};
use sqlx::Row;

use super::{
    Key, Store, Window,
    select::{Listing, Order},
    signed,
};
use crate::{
    error::{HttpError, Result, http_error, require},
    limits,
    threads::blocking,
};

impl Store {
    /// The start of a range of the trace file, which must not be empty: about a batch of it.
    pub async fn read_some(&self, session: Key, range: Range<u64>) -> Result<Vec<u8>> {
        let query = sqlx::query_as(
            "SELECT offset, data FROM pieces WHERE session = ?1 AND offset < ?3
             AND offset >= (SELECT max(offset) FROM pieces WHERE session = ?1 AND offset <= ?2) ORDER BY offset",
        );
        let enough = range.end.min(range.start + limits::BATCH_BYTES as u64);
        let query = query.bind(session).bind(signed(range.start)).bind(signed(enough));
        let pieces: Vec<(u64, Vec<u8>)> = query.fetch_all(&self.readers).await?;
        let mut bytes = Vec::new();
        for (offset, data) in pieces {
            let within = |at: u64| at.saturating_sub(offset).min(data.len() as u64) as usize;
            bytes.extend_from_slice(&data[within(range.start)..within(range.end)]);
        }
        require!(!bytes.is_empty(), NOT_FOUND, "the session has just been deleted");
        Ok(bytes)
    }

    pub async fn read(&self, session: Key, range: Range<u64>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while range.start + (bytes.len() as u64) < range.end {
            bytes.extend(self.read_some(session, range.start + bytes.len() as u64..range.end).await?);
        }
        Ok(bytes)
    }

    /// The sound blocks from `offset` on.
    pub async fn blocks(&self, session: Key, offset: u64, window: Window) -> Result<Page<BlockInfo>> {
        let listing =
            Listing { columns: "block", ..Listing::whole_rows("pieces", Order::rising("offset", "rowid")) };
        let mut select = listing.select();
        select
            .with(" AND block IS NOT NULL AND session = ?", session)
            .and("offset >= ?", Some(signed(offset)));
        listing
            .page(select, &self.readers, window, |row| Ok(serde_json::from_str(row.try_get("block")?)?))
            .await
    }

    /// The first block that has a frame at or after this one.
    pub async fn block_from(&self, session: Key, frame: u64) -> Result<Option<(BlockInfo, Vec<u8>)>> {
        let query = sqlx::query_as(
            "SELECT block, data FROM pieces WHERE session = ? AND last_frame >= ? ORDER BY last_frame LIMIT 1",
        );
        let found: Option<(String, _)> =
            query.bind(session).bind(signed(frame)).fetch_optional(&self.readers).await?;
        found.map(|(block, data)| Ok((serde_json::from_str(&block)?, data))).transpose()
    }

    /// Without the level it is far smaller, and enough to decode frames.
    pub async fn header(&self, session: Key, with_level: bool) -> Result<Header> {
        let blocks = self.blocks(session, 0, Window { limit: 2, after: None }).await?.items;
        let is_spare = |info: &&BlockInfo| info.kind == block::BlockKind::SpareHeader;
        let is_header = |info: &&BlockInfo| info.kind == block::BlockKind::Header || is_spare(info);
        let info =
            blocks.iter().find(is_spare).filter(|_| !with_level).or_else(|| blocks.iter().find(is_header));
        let info = *info.ok_or_else(|| http_error!(NOT_FOUND, "the session has no header"))?;
        let data = self.read(session, info.offset..info.end()).await?;
        blocking(move || block::decode_header(&info, &data).map_err(HttpError::internal)).await
    }
}
