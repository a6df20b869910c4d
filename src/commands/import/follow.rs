//! Importing from a game that is still running.

use std::{
    io::{self, Read},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use botscope_convert::Import;
use botscope_trace::Writer;

use super::Args;
use crate::{progress, uploading::Following};

/// The longest that a frame waits before readers of the recording can see it.
const FLUSH_AFTER: Duration = Duration::from_secs(1);

const POLL: Duration = Duration::from_millis(100);

/// Writes frames as they come. After a fault, those before it stay.
pub fn record(mut import: Import<'static>, out: &Path, args: &Args, following: &mut Following) -> Result<()> {
    let header = args.header(&import);
    // A read from a silent pipe blocks, so it has a thread of its own.
    let (sender, frames) = mpsc::sync_channel(256);
    let reading = thread::spawn(move || {
        loop {
            let frame = import.next();
            super::warn(import.take_warnings());
            if frame.is_none_or(|frame| sender.send(frame).is_err()) {
                break import;
            }
        }
    });

    let (mut writer, mut count, mut unflushed_since) = (None, 0, None);
    let mut create = || {
        let writer = Writer::create(out, header.clone())?;
        *following = args.uploading.follow(out)?;
        anyhow::Ok(writer)
    };
    loop {
        match frames.recv_timeout(POLL) {
            Ok(Err(fault)) if count == 0 => return Err(fault.into()),
            Ok(frame) => {
                let frame = frame.with_context(|| {
                    format!("stopped; the {count} frames before the fault are in {}", out.display())
                })?;
                let open = writer.take().map_or_else(&mut create, Ok)?;
                writer.insert(open).write(frame)?;
                count += 1;
                unflushed_since.get_or_insert_with(Instant::now);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if let Some((writer, _)) =
            writer.as_mut().zip(unflushed_since.take_if(|since| since.elapsed() >= FLUSH_AFTER))
        {
            writer.flush()?;
        }
        if progress::interrupted() {
            return Ok(writer.map_or_else(create, Ok)?.finish()?);
        }
    }
    let import = reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok(import.finish(writer.map_or_else(create, Ok)?)?)
}

/// A file whose end is only as far as its writer has got.
pub struct Growing<R> {
    file: R,
    idle_seconds: Option<f64>,
    grew: Instant,
}

impl<R> Growing<R> {
    pub fn new(file: R, idle_seconds: Option<f64>) -> Self {
        Self { file, idle_seconds, grew: Instant::now() }
    }
}

impl<R: Read> Read for Growing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.file.read(buffer)?;
            if read > 0 {
                self.grew = Instant::now();
            }
            let is_idle = self.idle_seconds.is_some_and(|idle| self.grew.elapsed().as_secs_f64() >= idle);
            if read > 0 || buffer.is_empty() || is_idle || progress::interrupted() {
                return Ok(read);
            }
            thread::sleep(POLL);
        }
    }
}
