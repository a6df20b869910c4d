//! A header that comes in several requests, because a proxy would refuse it in one.

use std::{mem, time::Instant};

use super::{overlap, require_same};
use crate::{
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

    /// Returns how many bytes are held.
    pub fn add(&mut self, offset: u64, sent: &[u8]) -> Result<u64> {
        let known = overlap("the header", offset, sent, self.bytes.len() as u64)?;
        require_same("the header", offset, &self.bytes[offset as usize..], sent)?;
        let (length, most) = (self.bytes.len() + sent.len() - known, limits::BLOCK_BYTES);
        require!(length <= most, PAYLOAD_TOO_LARGE, "the header is over the limit of {} MiB", most >> 20);
        self.bytes.extend_from_slice(&sent[known..]);
        self.last_came = Some(Instant::now());
        Ok(length as u64)
    }

    /// The bytes before `offset`, if they are all held.
    pub fn take(&mut self, offset: u64) -> Option<Vec<u8>> {
        let mut bytes = (self.bytes.len() as u64 >= offset).then(|| mem::take(self).bytes)?;
        bytes.truncate(offset as usize);
        Some(bytes)
    }
}
