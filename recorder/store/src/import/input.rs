//! The bytes to import.

use std::{
    fs::{File, Metadata},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use botscope_platform::{is_in_use, is_stream, stdin_length};

use crate::{Error, Result};

/// How often a game that is still writing is looked in on.
pub(super) const POLL: Duration = Duration::from_millis(100);

/// A file, a pipe or any other stream.
pub struct Input {
    name: String,
    bytes: Box<dyn Read + Send>,
    /// Where the files that it names are. A stream has none.
    pub(super) folder: Option<PathBuf>,
    /// A stream has none.
    length: Option<u64>,
    read: Arc<AtomicU64>,
    poll: Duration,
}

impl Input {
    pub fn open(file: &Path) -> Result<Self> {
        let name = file.display().to_string();
        if !is_stream(file) && file.is_dir() {
            return Err(Error::Invalid(format!(
                "{name} is a folder; import takes a file of trace lines or CSV"
            )));
        }
        let bytes = File::open(file).map_err(Error::reading(file))?;
        Ok(Self {
            folder: file.parent().map(Path::to_owned),
            length: length_of(file),
            ..Self::stream(&name, bytes)
        })
    }

    pub fn stdin() -> Self {
        Self { length: stdin_length(), ..Self::stream("standard input", io::stdin()) }
    }

    /// `name` is what messages call it.
    pub fn stream(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self {
            name: name.to_owned(),
            bytes: Box::new(bytes),
            folder: None,
            length: None,
            read: Arc::default(),
            poll: POLL,
        }
    }

    /// How often [`growing`](Self::growing) is to look for more.
    pub fn polled_every(self, poll: Duration) -> Self {
        Self { poll, ..self }
    }

    /// Makes a file's end only as far as its writer has got, until it has not grown for `idle` or
    /// `is_stopped` says so. A pipe waits for its writer anyway.
    pub fn growing(self, idle: Option<Duration>, is_stopped: impl Fn() -> bool + Send + 'static) -> Self {
        if self.is_stream() {
            return self;
        }
        let growing = Growing { file: self.bytes, idle, poll: self.poll, is_stopped, grew: Instant::now() };
        Self { folder: self.folder, ..Self::stream(&self.name, growing) }
    }

    /// Whether its end is unknown, so that it has to be followed.
    pub fn is_stream(&self) -> bool {
        self.length.is_none()
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// Tells how much has been read, from 0 to 1, also once the input has been given away.
    pub(super) fn gauge(&self) -> Box<dyn Fn() -> f64 + Send> {
        let (read, length) = (self.read.clone(), self.length.filter(|length| *length > 0));
        Box::new(move || length.map_or(0.0, |length| read.load(Ordering::Relaxed) as f64 / length as f64))
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

fn length_of(path: &Path) -> Option<u64> {
    if is_stream(path) { None } else { Some(path.metadata().ok().filter(Metadata::is_file)?.len()) }
}

/// Whether its writer lets nobody read it meanwhile, as a program on Windows may.
pub fn is_locked(file: &Path) -> bool {
    length_of(file).is_some() && File::open(file).is_err_and(|error| is_in_use(&error))
}

/// Waits for a game to make `file`, put something in it and let it be read, for at most `patience`.
pub fn wait_for_file(file: &Path, patience: Option<Duration>, is_stopped: fn() -> bool) -> Result<()> {
    let started = Instant::now();
    while !is_stream(file) {
        let lack = match length_of(file) {
            _ if file.is_dir() => break,
            None | Some(0) => "nothing was written to",
            Some(_) if is_locked(file) => "its writer lets no other program read",
            Some(_) => break,
        };
        if is_stopped() || patience.is_some_and(|patience| started.elapsed() >= patience) {
            return Err(Error::Invalid(format!("gave up waiting: {lack} {}", file.display())));
        }
        thread::sleep(POLL);
    }
    Ok(())
}

struct Growing<F> {
    file: Box<dyn Read + Send>,
    idle: Option<Duration>,
    poll: Duration,
    is_stopped: F,
    grew: Instant,
}

impl<F: Fn() -> bool> Read for Growing<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // Asked first, so that what a writer adds just before it stops is still read.
            let is_stopped = (self.is_stopped)();
            let count = self.file.read(buffer)?;
            if count > 0 {
                self.grew = Instant::now();
            }
            let is_idle = self.idle.is_some_and(|idle| self.grew.elapsed() >= idle);
            if count > 0 || buffer.is_empty() || is_idle || is_stopped {
                return Ok(count);
            }
            thread::sleep(self.poll);
        }
    }
}
