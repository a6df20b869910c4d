//! Sending a recording to a server.
//!
//! Its files only ever grow, so all that an upload needs to know is how many bytes of each the
//! server has. It keeps no state of its own: after any failure it asks again and carries on.

mod follow;
mod local;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use botscope_diagnose::SettingsFile;
use botscope_store::settings;
use botscope_trace::{Reader, TRACE_FILE};
pub use follow::Follower;
use local::LocalFile;

use crate::{ALIGNMENT_FILE, Client, Error, Remote, Result};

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
    /// The server knows a session from the first request that holds its whole header.
    header_bytes: u64,
}

impl Upload {
    pub fn new(client: &Client, recording: &Path) -> Result<Self> {
        let folder = recording.parent().filter(|_| recording.ends_with(TRACE_FILE)).unwrap_or(recording);
        let reader = Reader::open(recording)?;
        let session = client.session(&reader.header().id)?;
        let header_bytes = LocalFile::trace(folder)?.header_end()?;
        let upload = Self { session, folder: folder.to_owned(), stored: None, settings: None, header_bytes };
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
                let chunk = file.read(offset..end.min((offset + CHUNK_BYTES).max(self.least_end(file))))?;
                self.session.send(&file.name, offset, &chunk, false)?;
                stored.insert(file.name.clone(), offset + chunk.len() as u64);
                // As soon as there is a session, which spares the server a second diagnosis. A failure
                // must not hold the frames back, and comes again below.
                if offset == 0 && file.name == TRACE_FILE {
                    self.settings = Some(SettingsFile::default()).filter(|_| is_new);
                    let _ = self.send_settings();
                }
                progress(stored.values().sum::<u64>().min(total), total);
                if !is_last && file.name != TRACE_FILE && chunk.len() as u64 == CHUNK_BYTES {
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

    fn least_end(&self, file: &LocalFile) -> u64 {
        if file.name == TRACE_FILE { self.header_bytes } else { 0 }
    }

    /// Where to go on with each file. The one that is replaced whole is always sent again.
    fn ask(&self) -> Result<HashMap<String, u64>> {
        let files = self.session.files()?.into_iter().filter(|file| file.name != ALIGNMENT_FILE);
        Ok(files.map(|file| (file.name, file.bytes.saturating_sub(OVERLAP_BYTES))).collect())
    }
}
