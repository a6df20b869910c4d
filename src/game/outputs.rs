//! What a game writes, followed into recordings. At `BOTSCOPE_OUT` it may write trace lines, CSV or a
//! recording, and for each further level the same with `-2`, `-3` and so on after the name.

use std::{
    fs,
    path::{self, Path, PathBuf},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use botscope_convert::Options;
use botscope_store::{Following, Importer, Input, is_locked, refuse_recording, settings};
use botscope_trace::{Frame, Reader, Writer};

use super::{Game, film::Arrival};
use crate::open::warn;

/// How often the game and what it has written are looked at.
pub(super) const POLL: Duration = Duration::from_millis(100);

/// The game writes in this folder of the recording. It is emptied as far as that could be read.
const FOLDER: &str = "from-the-game";

/// How often a game that is filmed is read. When a frame arrives tells which picture shows it.
const FILMED_POLL: Duration = Duration::from_millis(2);

pub(super) struct Outputs<'a> {
    /// Hears of every frame, if the game is filmed.
    pub arrivals: Option<Sender<Arrival>>,
    game: &'a Game,
    out: PathBuf,
    folder: PathBuf,
    /// Whether the game ended as it meant to, once it has ended.
    ending: Arc<OnceLock<bool>>,
    levels: Vec<Level>,
}

struct Level {
    recording: PathBuf,
    follower: JoinHandle<Result<()>>,
    is_created: Arc<AtomicBool>,
}

impl<'a> Outputs<'a> {
    pub fn new(out: &Path, game: &'a Game) -> Result<Self> {
        refuse_recording(out)?;
        // The game may well change its working folder.
        let folder = path::absolute(out.join(FOLDER))?;
        ensure!(!folder.exists(), "{} holds what an earlier run wrote; choose another folder", out.display());
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", out.display()))?;
        let out = out.components().collect();
        Ok(Self { arrivals: None, game, out, folder, ending: Arc::default(), levels: Vec::new() })
    }

    pub fn first_path(&self) -> PathBuf {
        self.folder.join("trace")
    }

    pub fn take_up_new(&mut self) {
        loop {
            let number = self.levels.len() + 1;
            let written = numbered(&self.first_path(), number);
            if !has_begun(&written) {
                return;
            }
            let recording = if number == 1 { self.out.clone() } else { self.free_folder(number) };
            self.levels.push(self.follow(written, recording));
        }
    }

    /// Those that can be opened by now.
    pub fn recordings(&self) -> Vec<PathBuf> {
        let created = self.levels.iter().filter(|level| level.is_created.load(Ordering::Acquire));
        created.map(|level| level.recording.clone()).collect()
    }

    /// Reads the rest, now that the game has ended. With the recordings comes the first fault, if any.
    pub fn finish(mut self, is_clean: bool) -> (Vec<PathBuf>, Option<anyhow::Error>) {
        self.ending.get_or_init(|| is_clean);
        let (mut recordings, mut fault) = (Vec::new(), None);
        for Level { recording, follower, is_created } in self.levels.drain(..) {
            let followed = follower.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            recordings.extend(is_created.load(Ordering::Acquire).then_some(recording));
            fault = fault.or(followed.err());
        }
        (recordings, fault)
    }

    fn free_folder(&self, from: usize) -> PathBuf {
        let is_free = |it: &PathBuf| !it.exists() && self.levels.iter().all(|level| level.recording != *it);
        (from..).map(|number| numbered(&self.out, number)).find(is_free).expect("numbers do not run out")
    }

    fn follow(&self, written: PathBuf, recording: PathBuf) -> Level {
        let is_created = Arc::<AtomicBool>::default();
        let job = Job {
            game: self.game.clone(),
            level: self.levels.len(),
            arrivals: self.arrivals.clone(),
            written,
            recording: recording.clone(),
            ending: self.ending.clone(),
            is_created: is_created.clone(),
        };
        Level { recording, follower: thread::spawn(move || job.run()), is_created }
    }
}

impl Drop for Outputs<'_> {
    fn drop(&mut self) {
        self.ending.get_or_init(|| false);
        // Each of these fails, as it should, unless there is nothing in it to lose.
        if self.first_path().metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
            let _ = fs::remove_file(self.first_path());
        }
        let _ = fs::remove_dir(&self.folder).and_then(|()| fs::remove_dir(&self.out));
    }
}

/// One level's thread.
struct Job {
    game: Game,
    level: usize,
    arrivals: Option<Sender<Arrival>>,
    written: PathBuf,
    recording: PathBuf,
    ending: Arc<OnceLock<bool>>,
    is_created: Arc<AtomicBool>,
}

impl Job {
    fn run(self) -> Result<()> {
        let kept = || format!("its trace cannot be read to the end, and stays in {}", self.written.display());
        if self.written.is_dir() {
            self.copy().with_context(kept)?;
            Ok(fs::remove_dir_all(&self.written)?)
        } else {
            self.import().with_context(kept)?;
            Ok(fs::remove_file(&self.written)?)
        }
    }

    fn is_cut_short(&self) -> bool {
        self.ending.get() == Some(&false)
    }

    fn poll(&self) -> Duration {
        if self.arrivals.is_some() { FILMED_POLL } else { POLL }
    }

    fn tell_of_arrival(&self) -> impl FnMut(&Frame) + Send + 'static {
        let (arrivals, level, recording) =
            (self.arrivals.clone(), self.level, Arc::<Path>::from(&*self.recording));
        move |frame| {
            if let Some(arrivals) = &arrivals {
                let (recording, at) = (recording.clone(), Instant::now());
                // A film that has failed tells why at the end.
                let _ = arrivals.send(Arrival { level, recording, at, time: frame.time });
            }
        }
    }

    fn import(&self) -> Result<()> {
        if is_locked(&self.written) {
            warn(
                "the game lets no other program read its trace, so that is read once it has been closed"
                    .to_owned(),
            );
        }
        while is_locked(&self.written) && self.ending.get().is_none() {
            thread::sleep(POLL);
        }
        let ending = self.ending.clone();
        let input = Input::open(&self.written)?.polled_every(self.poll());
        let input = input.growing(None, move || ending.get().is_some());
        let mut importer = Importer::new(input, &Options { is_followed: true, ..Options::default() })?;
        self.game.describe(&mut importer.header);
        importer.settings.clone_from(&self.game.settings);
        importer.on_arrival = Box::new(self.tell_of_arrival());
        let mut created = || {
            self.is_created.store(true, Ordering::Release);
            Ok(())
        };
        let is_cut_short = &|| self.is_cut_short();
        importer.follow(
            &self.recording,
            Following { is_stopped: || false, is_cut_short, warn, created: &mut created },
        )?;
        Ok(())
    }

    fn copy(&self) -> Result<()> {
        let reader = Reader::open(&self.written)?;
        let mut header = botscope_trace::Header::clone(reader.header());
        self.game.describe(&mut header);
        let mut writer = Writer::create(&self.recording, header)?;
        settings::keep_in(&self.recording, self.game.settings.as_ref())?;
        self.is_created.store(true, Ordering::Release);
        let (mut frames, mut tell_of_arrival) = (reader.frames(..), self.tell_of_arrival());
        loop {
            let is_last = self.ending.get().is_some();
            reader.refresh()?;
            frames.try_for_each(|frame| writer.write(frame.inspect(|frame| tell_of_arrival(frame))?))?;
            writer.flush()?;
            if is_last {
                break;
            }
            thread::sleep(self.poll());
        }
        if reader.is_complete() && !self.is_cut_short() {
            writer.finish()?;
        }
        Ok(())
    }
}

fn has_begun(written: &Path) -> bool {
    if written.is_dir() {
        return Reader::open(written).is_ok();
    }
    written.metadata().is_ok_and(|file| file.len() > 0)
}

fn numbered(first: &Path, number: usize) -> PathBuf {
    let mut path = first.as_os_str().to_owned();
    if number > 1 {
        path.push(format!("-{number}"));
    }
    path.into()
}
