//! Starting a game, and stopping it when time is up or the user asks.

use std::{
    env::consts::EXE_EXTENSION,
    ffi::{OsStr, OsString},
    fs::File,
    io::{self, IsTerminal},
    path::Path,
    process::{Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use botscope_platform::{Program, is_crash};

use crate::progress;

/// How long a game has to save and leave, once it is asked to.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    By(ExitStatus),
    TimedOut(Duration),
    Interrupted,
}

impl Exit {
    /// What follows the game's name in an error.
    pub(super) fn complaint(self) -> Option<String> {
        match self {
            Self::By(status) if status.success() => None,
            Self::By(status) if is_crash(status) => Some(format!("crashed ({status})")),
            Self::By(status) => Some(format!("failed ({status})")),
            Self::TimedOut(limit) => {
                Some(format!("was still running after the --timeout of {} s", limit.as_secs_f64()))
            }
            Self::Interrupted => None,
        }
    }
}

/// Dropping it ends the game.
pub(super) struct Process {
    program: Program,
    started: Instant,
    timeout: Option<Duration>,
    /// Why it was asked to stop, and when.
    stopping: Option<(Exit, Instant)>,
}

impl Process {
    pub fn start(
        words: &[OsString],
        out: &Path,
        log: Option<File>,
        timeout: Option<Duration>,
    ) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("BOTSCOPE_OUT", out);
        // A game that may read the keyboard has to stay with the terminal.
        let is_apart = log.is_some() || !io::stdin().is_terminal();
        if let Some(log) = log {
            command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        }
        // The first call installs the handler, so Ctrl-C cannot end us and leave the game.
        progress::interrupted();
        let program = Program::start(&mut command, is_apart).map_err(|error| explained(error, &words[0]))?;
        Ok(Self { program, started: Instant::now(), timeout, stopping: None })
    }

    pub fn id(&self) -> u32 {
        self.program.child.id()
    }

    /// `None` while it runs.
    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        if let Some(status) = self.program.child.try_wait()? {
            let by_itself = if progress::interrupted() { Exit::Interrupted } else { Exit::By(status) };
            return Ok(Some(self.stopping.map_or(by_itself, |(why, _)| why)));
        }
        let late = self.timeout.filter(|&limit| self.started.elapsed() >= limit).map(Exit::TimedOut);
        match (self.stopping, progress::interrupted().then_some(Exit::Interrupted).or(late)) {
            (Some((_, asked)), _) if asked.elapsed() >= GRACE => self.program.kill(),
            (None, Some(why)) => {
                self.stopping = Some((why, Instant::now()));
                self.program.ask_to_end();
            }
            _ => {}
        }
        Ok(None)
    }
}

/// cmd starts a program from the working folder by its bare name, and we do not.
fn explained(error: io::Error, name: &OsStr) -> io::Error {
    let here = Path::new(".").join(name);
    let is_here = here.is_file() || here.with_extension(EXE_EXTENSION).is_file();
    if error.kind() == io::ErrorKind::NotFound && is_here && Path::new(name).file_name() == Some(name) {
        return io::Error::other(format!(
            "it is not on the path. For the one in this folder, write {}",
            here.display()
        ));
    }
    error
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.program.child.try_wait(), Ok(None)) {
            self.program.kill();
            let _ = self.program.child.wait();
        }
    }
}
