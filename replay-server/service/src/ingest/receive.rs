//! Cutting a request's body into batches, so that memory does not grow with its size.

use std::mem;

use super::{Chunk, append_trace, has_header, video::append_video};
use crate::{app::App, error::Result, http::Incoming, limits};

/// Returns the length of the stored trace.
pub async fn receive_trace(
    app: &App,
    id: &str,
    mut offset: u64,
    body: &mut Incoming,
    is_last: bool,
) -> Result<u64> {
    let mut bytes = app.held_headers.lock(id).await.take(offset).unwrap_or_default();
    offset -= bytes.len() as u64;
    loop {
        let wanted = limits::BATCH_BYTES.max(2 * bytes.len());
        let has_more = body.fill(&mut bytes, wanted).await?;
        if has_more && offset == 0 && bytes.len() <= limits::BLOCK_BYTES && !has_header(&bytes)? {
            continue;
        }
        let (sent, is_last) = (bytes.len() as u64, is_last && !has_more);
        let chunk = Chunk { offset, bytes: mem::take(&mut bytes).into(), is_last, import_digest: None };
        let length = append_trace(app, id, chunk).await?;
        if !has_more {
            return Ok(length);
        }
        offset += sent;
    }
}

/// Returns how many bytes are held for [`receive_trace`] to go on from.
pub async fn receive_header_part(app: &App, id: &str, offset: u64, body: &mut Incoming) -> Result<u64> {
    let mut bytes = Vec::new();
    body.fill(&mut bytes, limits::BLOCK_BYTES + 1).await?;
    app.held_headers.lock(id).await.add(offset, &bytes)
}

/// Returns the length of the stored file. `name` must be one that a video file can have.
pub async fn receive_video(
    app: &App,
    id: &str,
    name: &str,
    mut offset: u64,
    body: &mut Incoming,
) -> Result<u64> {
    loop {
        let mut bytes = Vec::new();
        let has_more = body.fill(&mut bytes, limits::VIDEO_BATCH_BYTES).await?;
        let sent = bytes.len() as u64;
        let length = append_video(app, id, name, offset, bytes.into()).await?;
        if !has_more {
            return Ok(length);
        }
        offset += sent;
    }
}
