//! Sending a recording to a server.
//!
//! Its files only ever grow, so all that an upload needs to know is how many bytes of each the
//! server has. After any failure it asks again and carries on, unless the session has been deleted.

mod follow;
mod local;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use botscope_diagnose::SettingsFile;
use botscope_store::settings;
use botscope_trace::{Reader, TRACE_FILE};
pub use follow::Follower;
use local::LocalFile;

use crate::{ALIGNMENT_FILE, Client, Error, Remote, Result};

/// The most that nginx lets through unless it is told otherwise.
const CHUNK_BYTES: u64 = 1 << 20;

/// A resumed file starts this far back, so that the server notices if it has another of that name.
const OVERLAP_BYTES: u64 = 1024;

const RETRY_AFTER: Duration = Duration::from_millis(250);

/// What an upload tells of its progress.
pub enum Step<'a> {
    Stored { bytes: u64, of: u64 },
    Retrying(&'a Error),
}

#[derive(Clone)]
pub struct Upload {
    session: Remote,
    folder: PathBuf,
    /// What the server has of each file, unless it must be asked.
    stored: Option<HashMap<String, u64>>,
    /// The settings that the server has, unless it must be told.
    settings: Option<SettingsFile>,
    /// The server knows a session once it has its whole header.
    header_bytes: u64,
    /// Whether the server has had this session from this upload or a clone of it.
    has_begun: Arc<AtomicBool>,
}

impl Upload {
    pub fn new(client: &Client, recording: &Path) -> Result<Self> {
        let folder = recording.parent().filter(|_| recording.ends_with(TRACE_FILE)).unwrap_or(recording);
        let reader = Reader::open(recording)?;
        let session = client.session(&reader.header().id)?;
        let header_bytes = LocalFile::trace(folder)?.header_end()?;
        let (folder, has_begun) = (folder.to_owned(), Arc::default());
        let upload = Self { session, folder, stored: None, settings: None, header_bytes, has_begun };
        // A damaged file is told of before anything is sent.
        upload.kept_settings().map(|_| upload)
    }

    pub fn session(&self) -> &Remote {
        &self.session
    }

    /// Sends all that the server lacks. If the recording has no end, the session is marked incomplete.
    ///
    /// It gives up once it has made no headway for as long as `patience`.
    pub fn finish(&mut self, patience: Duration, tell: &mut dyn FnMut(Step)) -> Result<()> {
        // What was acknowledged before may be on a server that has since been restored or emptied.
        (self.stored, self.settings) = (None, None);
        let (mut most, mut since) = (0, Instant::now());
        loop {
            let sent = self.send(true, &mut |bytes, of| {
                if bytes > most {
                    (most, since) = (bytes, Instant::now());
                }
                tell(Step::Stored { bytes, of });
            });
            match sent {
                Err(error) if error.is_passing() && since.elapsed() < patience => {
                    tell(Step::Retrying(&error))
                }
                other => return other.map(drop),
            }
            thread::sleep(RETRY_AFTER);
        }
    }

    /// Sends what has been written since the last call, and says whether the recording is finished
    /// and all stored. Of a backlog of video it sends one chunk, so that frames never wait behind it.
    pub fn catch_up(&mut self) -> Result<bool> {
        self.send(false, &mut |_, _| {})
    }

    fn send(&mut self, is_last: bool, progress: &mut dyn FnMut(u64, u64)) -> Result<bool> {
        // The trace is measured first: by the time that it has its end, the video is whole.
        let trace = LocalFile::trace(&self.folder)?;
        let (end_block, videos) = (trace.end_block()?, LocalFile::videos(&self.folder)?);
        let is_last = is_last || end_block.is_some();
        let mut stored = self.stored.take().map_or_else(|| self.ask(), Ok)?;
        let is_new = stored.is_empty();
        let total = trace.bytes + videos.iter().map(|file| file.bytes).sum::<u64>();

        // The end block goes last, so that a session which is complete has all its video.
        let mut steps = vec![(&trace, end_block.unwrap_or(trace.bytes))];
        steps.extend(videos.iter().map(|file| (file, file.bytes)));
        steps.push((&trace, trace.bytes));
        'files: for (file, end) in steps {
            loop {
                let offset = stored.get(&file.name).copied().unwrap_or(0);
                if offset >= end {
                    break;
                }
                let is_start = offset == 0 && file.name == TRACE_FILE;
                let reached = match is_start {
                    true => self.send_start(file, end)?,
                    false => self.send_chunk(file, offset, end)?,
                };
                self.has_begun.store(true, Ordering::Relaxed);
                stored.insert(file.name.clone(), reached);
                // As soon as there is a session, which spares the server a second diagnosis. A failure
                // must not hold the frames back, and comes again below.
                if is_start {
                    self.settings = Some(SettingsFile::default()).filter(|_| is_new);
                    let _ = self.send_settings();
                }
                progress(stored.values().sum::<u64>().min(total), total);
                if !is_last && file.name != TRACE_FILE && reached - offset == CHUNK_BYTES {
                    break 'files;
                }
            }
        }
        if is_last && end_block.is_none() {
            self.session.send(TRACE_FILE, trace.bytes, &[], true)?;
        }
        self.send_settings()?;
        self.stored = Some(stored);
        Ok(end_block.is_some())
    }

    /// Returns the offset that it has reached.
    fn send_chunk(&self, file: &LocalFile, offset: u64, end: u64) -> Result<u64> {
        let end = end.min(offset + CHUNK_BYTES);
        self.session.send(&file.name, offset, &file.read(offset..end)?, false).map(|_| end)
    }

    /// Sends the chunks that hold the header, which makes the session.
    fn send_start(&self, trace: &LocalFile, end: u64) -> Result<u64> {
        let mut offset = 0;
        while offset + CHUNK_BYTES < self.header_bytes {
            match self.session.send_header_part(offset, &trace.read(offset..offset + CHUNK_BYTES)?) {
                // An older server takes a header only whole.
                Err(error) if error.status() == Some(400) => {
                    let header = trace.read(0..self.header_bytes)?;
                    return self.session.send(TRACE_FILE, 0, &header, false).map(|_| self.header_bytes);
                }
                held => held?,
            };
            offset += CHUNK_BYTES;
        }
        self.send_chunk(trace, offset, end)
    }

    fn kept_settings(&self) -> Result<SettingsFile> {
        Ok(settings::read(&self.folder.join(settings::FILE))?.unwrap_or_default())
    }

    /// The session gets the recording's, so one whose file was deleted goes back to the defaults.
    fn send_settings(&mut self) -> Result<()> {
        let kept = self.kept_settings()?;
        if self.settings.as_ref() == Some(&kept) {
            return Ok(());
        }
        match self.session.replace_settings(&kept) {
            // An older server keeps none, which is all that is asked of it here.
            Err(error) if error.status() == Some(404) && kept == SettingsFile::default() => {}
            Err(error) if error.status() == Some(404) => {
                let file = settings::FILE;
                return Err(Error::Address(format!(
                    "{error}. An older server cannot keep {file}: update it"
                )));
            }
            outcome => drop(outcome?),
        }
        self.settings = Some(kept);
        Ok(())
    }

    /// Where to go on with each file. The one that is replaced whole is always sent again.
    fn ask(&self) -> Result<HashMap<String, u64>> {
        let files = self.session.files()?;
        if files.is_empty() && self.has_begun.load(Ordering::Relaxed) {
            // A server that was restored or emptied gets it all again, but one where it was deleted does not.
            // An attempt to go on tells them apart.
            match self.session.send(TRACE_FILE, self.header_bytes, &[], false) {
                Err(error) if error.status() != Some(409) => return Err(error),
                _ => {}
            }
        }
        let files = files.into_iter().filter(|file| file.name != ALIGNMENT_FILE);
        Ok(files.map(|file| (file.name, file.bytes.saturating_sub(OVERLAP_BYTES))).collect())
    }
}
