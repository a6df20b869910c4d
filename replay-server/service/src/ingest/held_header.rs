//! A header that comes in several requests, because a proxy would refuse it in one.

use std::{mem, time::Instant};

use super::{overlap, require_same};
use crate::{
    app::App,
    error::{Result, require},
    limits,
};

/// The start of a trace that is not yet enough to make a session of. It is only in memory.
#[derive(Default)]
pub struct HeldHeader {
    bytes: Vec<u8>,
    last_came: Option<Instant>,
}

impl HeldHeader {
    pub fn is_awaited(&self) -> bool {
        self.last_came.is_some_and(|time| time.elapsed() < limits::HEADER_HELD)
    }
}

/// Returns how many bytes are held.
pub async fn hold(app: &App, id: &str, offset: u64, sent: &[u8]) -> Result<u64> {
    let mut held = app.held_headers.lock(id).await;
    let known = overlap("the header", offset, sent, held.bytes.len() as u64)?;
    require_same("the header", offset, &held.bytes[offset as usize..], sent)?;
    let (length, most) = (held.bytes.len() + sent.len() - known, limits::BLOCK_BYTES);
    require!(length <= most, PAYLOAD_TOO_LARGE, "the header is over the limit of {} MiB", most >> 20);
    held.bytes.extend_from_slice(&sent[known..]);
    held.last_came = Some(Instant::now());
    Ok(length as u64)
}

/// The bytes before `offset`, if they are all held.
pub async fn take(app: &App, id: &str, offset: u64) -> Option<Vec<u8>> {
    let mut held = app.held_headers.lock(id).await;
    let mut bytes = (held.bytes.len() as u64 >= offset).then(|| mem::take(&mut *held).bytes)?;
    bytes.truncate(offset as usize);
    Some(bytes)
}
