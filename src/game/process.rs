//! Starting a game, and stopping it when time is up or the user asks.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, IsTerminal},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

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
            Self::By(status) if status.code().is_some() => Some(format!("failed ({status})")),
            Self::By(status) => Some(format!("crashed ({status})")),
            Self::TimedOut(limit) => {
                Some(format!("was still running after the --timeout of {} s", limit.as_secs_f64()))
            }
            Self::Interrupted => None,
        }
    }
}

/// Dropping it ends the game.
pub(super) struct Process {
    child: Child,
    /// A signal then also reaches what the game has started, as a launcher script does.
    has_own_group: bool,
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
        // Outside the terminal's own group, a game that reads the keyboard would be suspended.
        let has_own_group = log.is_some() || !io::stdin().is_terminal();
        if let Some(log) = log {
            command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        }
        #[cfg(unix)]
        if has_own_group {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        // The first call installs the handler, so Ctrl-C cannot end us and leave the game.
        progress::interrupted();
        Ok(Self { child: command.spawn()?, has_own_group, started: Instant::now(), timeout, stopping: None })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// `None` while it runs.
    pub fn poll(&mut self) -> io::Result<Option<Exit>> {
        if let Some(status) = self.child.try_wait()? {
            let by_itself = if progress::interrupted() { Exit::Interrupted } else { Exit::By(status) };
            return Ok(Some(self.stopping.map_or(by_itself, |(why, _)| why)));
        }
        let late = self.timeout.filter(|&limit| self.started.elapsed() >= limit).map(Exit::TimedOut);
        match (self.stopping, progress::interrupted().then_some(Exit::Interrupted).or(late)) {
            (Some((_, asked)), _) if asked.elapsed() >= GRACE => self.stop(true),
            (None, Some(why)) => {
                self.stopping = Some((why, Instant::now()));
                self.stop(false);
            }
            _ => {}
        }
        Ok(None)
    }

    #[cfg(unix)]
    #[allow(unsafe_code)]
    fn stop(&mut self, by_force: bool) {
        let id = self.child.id().cast_signed();
        let signal = if by_force { libc::SIGKILL } else { libc::SIGTERM };
        // SAFETY: `kill` touches no memory, and the id stays the child's until it has been waited for.
        unsafe { libc::kill(if self.has_own_group { -id } else { id }, signal) };
    }

    #[cfg(not(unix))]
    fn stop(&mut self, _by_force: bool) {
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.stop(true);
            let _ = self.child.wait();
        }
    }
}
