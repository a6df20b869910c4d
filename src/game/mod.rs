//! A user's own game, run with `BOTSCOPE_OUT` set and recorded as it plays, for `run` and `soak`.

mod film;
mod frame_clock;
mod launch;
mod outputs;
mod process;

use std::{
    fs::File,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result, anyhow};
use botscope_diagnose::Run;
use botscope_video::ScreenRecorder;
use film::Film;
pub use launch::Game;
use outputs::{Outputs, POLL};
pub use process::Exit;
use process::Process;

pub struct Played {
    /// One for each level that the game wrote a trace of.
    pub recordings: Vec<PathBuf>,
    pub exit: Exit,
    /// What the game did wrong, if anything. Its recordings hold all that could be read.
    pub failure: Option<anyhow::Error>,
}

impl Played {
    /// Marks its runs with what went wrong, so that no gate passes them. A game that wrote nothing gets one.
    pub fn mark(&self, runs: &mut Vec<Run>, out: &Path) {
        let flaw = match &self.failure {
            Some(failure) => format!("{failure:#}"),
            None if self.exit == Exit::Interrupted => "it was interrupted".to_owned(),
            None => return,
        };
        if runs.is_empty() {
            runs.push(Run { recording: out.display().to_string(), ..Run::default() });
        }
        runs.iter_mut().for_each(|run| run.flaw = Some(flaw.clone()));
    }
}

impl Game {
    /// Records into `out`, and further levels into `OUT-2` and so on. The game's output passes through,
    /// unless there is a `log`. `look` is called again and again with the recordings that exist so far.
    pub fn play(
        &self,
        out: &Path,
        log: Option<File>,
        look: &mut dyn FnMut(&[PathBuf]) -> Result<()>,
    ) -> Result<Played> {
        let recorder = self.screen.as_ref().map(ScreenRecorder::open).transpose()?;
        let mut outputs = Outputs::new(out, self)?;
        let mut process = Process::start(&self.command, &outputs.first_path(), log, self.timeout)
            .with_context(|| format!("cannot start {}", self.name()))?;
        let film = recorder.map(|recorder| Film::start(recorder, process.id()));
        outputs.arrivals = film.as_ref().map(|film| film.arrivals.clone());
        let exit = loop {
            let exit = process.poll()?;
            outputs.take_up_new();
            if let Some(exit) = exit {
                break exit;
            }
            look(&outputs.recordings())?;
            thread::sleep(POLL);
        };
        let (recordings, unread) = outputs.finish(matches!(exit, Exit::By(status) if status.success()));
        film.into_iter().for_each(Film::finish);
        look(&recordings)?;
        let failure = match (exit.complaint(), unread) {
            (Some(complaint), Some(unread)) => Some(anyhow!("{} {complaint}, and {unread:#}", self.name())),
            (Some(complaint), None) if recordings.is_empty() => {
                Some(anyhow!("{} {complaint}, before it had written a trace", self.name()))
            }
            (Some(complaint), None) => Some(anyhow!("{} {complaint}; what it wrote is kept", self.name())),
            (None, None) if recordings.is_empty() && exit != Exit::Interrupted => Some(anyhow!(
                "{} wrote no trace to the path in BOTSCOPE_OUT. Give it a writer with `botscope add`. \
                 Godot's writes once a scene has a navigation agent, and never in a release export",
                self.name()
            )),
            (None, unread) => unread,
        };
        Ok(Played { recordings, exit, failure })
    }
}
