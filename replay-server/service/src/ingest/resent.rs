//! Bytes that are sent again, as they are when an upload resumes.

use crate::error::{Result, require};

/// How many of the bytes that were sent for `offset` lie within the `length` that is stored.
pub fn overlap(name: &str, offset: u64, sent: &[u8], length: u64) -> Result<usize> {
    require!(
        offset <= length,
        CONFLICT,
        "offset: the server has {length} bytes of {name}, so go on from there"
    );
    Ok((length - offset).min(sent.len() as u64) as usize)
}

pub fn require_same(name: &str, offset: u64, stored: &[u8], sent: &[u8]) -> Result<()> {
    let differs = stored.iter().zip(sent).position(|(a, b)| a != b).map(|at| offset + at as u64);
    require!(
        differs.is_none(),
        CONFLICT,
        "{name} differs at byte {} from the one that is stored; delete the session to replace it",
        differs.unwrap_or(0)
    );
    Ok(())
}
