//! Comparing with another build and failing a CI job, for `why`, `run` and `soak`.

mod compared;
mod junit;
mod markdown;
mod verdict;

use std::{io, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use botscope_diagnose::{Accepted, Run, Settings, SettingsFile};
use botscope_store::{Location, whole};
pub use compared::Compared;
use verdict::{FailOn, Verdict};

use crate::{
    diagnosed::{self, Diagnosed},
    open,
    settings::SettingsArg,
};

#[derive(clap::Args)]
pub struct GateArgs {
    /// Compare with another build: its soak's folder or summary.json, its recordings, or its `why --json`
    #[arg(long, value_name = "SUMMARY")]
    against: Option<Location>,
    /// Exit with 1 if this is found, or if a run crashed, was cut short or has no play
    #[arg(long, value_name = "WHAT")]
    fail_on: Option<FailOn>,
    /// A TOML file of hotspots that do not fail the gate
    #[arg(long, value_name = "FILE", requires = "fail_on")]
    accept: Option<PathBuf>,
    /// Write the verdict as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the verdict as Markdown, for a job's summary or a comment
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArg,
}

pub struct Gate {
    /// From `--settings`.
    pub given: Option<SettingsFile>,
    /// From `--against`.
    pub baseline: Vec<Diagnosed>,
    fail_on: Option<FailOn>,
    accepted: Accepted,
    junit: Option<PathBuf>,
    markdown: Option<PathBuf>,
}

impl GateArgs {
    /// Reads every file now, so that a mistake in one costs no soak.
    pub fn load(&self) -> Result<Gate> {
        let can_judge = self.against.is_some()
            || self.accept.is_some()
            || self.fail_on.is_none_or(|it| it == FailOn::Stuck);
        ensure!(can_judge, "to know what is new or worse, give --against or --accept");
        let given = self.settings.load()?;
        let settings = given.as_ref().map(SettingsFile::settings);
        let baseline = diagnosed::load(self.against.as_slice(), settings)?;
        if let Some(against) = &self.against {
            let has_play = baseline.iter().any(|earlier| earlier.run.has_play());
            ensure!(has_play, "no bot is in play in {against}, so there is nothing to compare with");
            if let flawed @ 1.. = baseline.iter().filter(|earlier| earlier.run.flaw.is_some()).count() {
                open::warn(format!("{against} has runs that are not whole ({flawed} of {})", baseline.len()));
            }
        }
        for file in self.junit.iter().chain(&self.markdown) {
            ensure!(!file.is_dir(), "{} is a folder; name a file for the verdict", file.display());
        }
        Ok(Gate {
            baseline,
            junit: self.junit.clone(),
            markdown: self.markdown.clone(),
            accepted: self.accept.as_deref().map(Accepted::load).transpose()?.unwrap_or_default(),
            fail_on: self.fail_on,
            given,
        })
    }
}

impl Gate {
    /// From `--settings`, in place of each recording's own.
    pub fn settings(&self) -> Option<&Settings> {
        self.given.as_ref().map(SettingsFile::settings)
    }

    /// Other thresholds find other incidents, which would pass for a change in the game.
    pub fn warn_if_unlike(&self, used: &[&Settings]) {
        let mut earlier = self.baseline.iter().filter_map(|earlier| earlier.settings.as_ref());
        if earlier.any(|earlier| used.iter().any(|used| earlier != *used)) {
            open::warn("the two builds keep different settings; give --settings to judge both alike".into());
        }
    }

    /// `None` without `--against`.
    pub fn compare(&self, runs: &[Run]) -> Option<Compared> {
        self.baseline_runs().map(|before| Compared::new(before, runs))
    }

    fn baseline_runs(&self) -> Option<Vec<Run>> {
        (!self.baseline.is_empty()).then(|| self.baseline.iter().map(|earlier| earlier.run.clone()).collect())
    }

    /// `printed` is how printing the findings went. A reader that stops early, as `head` does, opens no gate.
    pub fn verdict(&self, runs: &[Run], printed: io::Result<()>) -> Result<ExitCode> {
        match printed {
            Err(error) if !botscope_platform::is_broken_pipe(&error) => return Err(error.into()),
            _ => {}
        }
        if self.fail_on.is_none() && self.junit.is_none() && self.markdown.is_none() {
            return Ok(ExitCode::SUCCESS);
        }
        // With only a file to write, it lists all that is worth a look.
        let fail_on = self.fail_on.unwrap_or(FailOn::Worse);
        let runs = self.accepted.remove_from(runs);
        let before = self.baseline_runs().filter(|_| fail_on != FailOn::Stuck);
        let compared = before.map(|before| Compared::new(self.accepted.remove_from(&before), &runs));
        let verdict = Verdict::new(&runs, compared, fail_on);

        let files =
            [(&self.junit, junit::write as fn(&Verdict) -> String), (&self.markdown, markdown::write)];
        for (file, write) in files.into_iter().filter_map(|(file, write)| Some((file.as_ref()?, write))) {
            let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
            folder
                .and_then(|()| whole::write(file, write(&verdict)))
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        if self.fail_on.is_none() {
            return Ok(ExitCode::SUCCESS);
        }
        verdict.lines().iter().for_each(|line| say!("{line}"));
        Ok(ExitCode::from(u8::from(!verdict.passes())))
    }
}
