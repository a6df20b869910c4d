//! Taking turns at converting trace lines, which take up to a hundred times their size in memory.

use std::{
    io::{self, Read},
    sync::Arc,
};

use tokio::sync::{Mutex, OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};

use crate::{
    error::{HttpError, Result},
    limits,
};

pub struct Turns {
    usual: Arc<Semaphore>,
    /// Bodies that have a long line are converted one at a time, and keep none of the others waiting.
    long: Arc<Mutex<()>>,
}

pub struct Turn {
    usual: Option<OwnedSemaphorePermit>,
    long: Arc<Mutex<()>>,
    alone: Option<OwnedMutexGuard<()>>,
}

impl Turns {
    pub fn new(at_once: usize) -> Self {
        Self { usual: Arc::new(Semaphore::new(at_once)), long: Arc::default() }
    }

    pub async fn take(&self) -> Result<Turn> {
        let usual = self.usual.clone().acquire_owned().await.map_err(HttpError::internal)?;
        Ok(Turn { usual: Some(usual), long: self.long.clone(), alone: None })
    }
}

/// Lines that are read in their turn. In the middle of a long one it waits for the other kind of turn.
pub struct InTurn<R> {
    lines: R,
    turn: Turn,
    line_bytes: usize,
}

impl<R> InTurn<R> {
    pub fn new(lines: R, turn: Turn) -> Self {
        Self { lines, turn, line_bytes: 0 }
    }
}

impl<R: Read> Read for InTurn<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.lines.read(buffer)?;
        let after_last_end = buffer[..count].iter().rev().position(|&byte| byte == b'\n');
        self.line_bytes = after_last_end.unwrap_or(self.line_bytes + count);
        if self.line_bytes > limits::LONG_LINE_BYTES && self.turn.usual.take().is_some() {
            self.turn.alone = Some(self.turn.long.clone().blocking_lock_owned());
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn long_lines_wait_for_each_other_and_short_ones_do_not() {
        let turns = Turns::new(1);
        let read = |line_bytes: usize, turn| {
            let lines = [vec![b'x'; line_bytes], vec![b'\n']].concat().repeat(2);
            let mut lines = InTurn::new(io::Cursor::new(lines), turn);
            tokio::task::spawn_blocking(move || io::copy(&mut lines, &mut io::sink()).map(|_| lines).unwrap())
        };
        let first = read(2 * limits::LONG_LINE_BYTES, turns.take().await.unwrap()).await.unwrap();
        let mut second = read(2 * limits::LONG_LINE_BYTES, turns.take().await.unwrap());
        read(limits::LONG_LINE_BYTES, turns.take().await.unwrap()).await.unwrap();
        assert!(tokio::time::timeout(Duration::from_millis(100), &mut second).await.is_err());
        drop(first);
        second.await.unwrap();
    }
}
