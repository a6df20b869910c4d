//! Comparing with another build and failing a CI job, for `why` and `soak`.

use std::{io, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use botscope_diagnose::{Accepted, Comparison, Run, Settings, SettingsFile, Survey, Trend, compare};
use botscope_store::Location;

use crate::{diagnosed, open, settings::SettingsArg};

#[derive(clap::Args)]
pub struct GateArgs {
    /// Compare with another build: its soak's folder or summary.json, or a recording
    #[arg(long, value_name = "SUMMARY")]
    against: Option<Location>,
    /// Exit with 1 if this is found
    #[arg(long, value_name = "WHAT")]
    fail_on: Option<FailOn>,
    /// A TOML file of hotspots that do not fail the gate
    #[arg(long, value_name = "FILE", requires = "fail_on")]
    accept: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsArg,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FailOn {
    /// Any incident
    Stuck,
    /// A hotspot that the other build lacks
    New,
    /// A hotspot that is new, or more frequent than in the other build
    Worse,
}

pub struct Gate {
    /// From `--settings`.
    pub given: Option<SettingsFile>,
    baseline: Option<Vec<Run>>,
    /// Those that the baseline was diagnosed with, where that is known.
    baseline_settings: Vec<Settings>,
    fail_on: Option<FailOn>,
    accepted: Accepted,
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
        Ok(Gate {
            baseline_settings: baseline.iter().filter_map(|it| it.settings.clone()).collect(),
            baseline: self.against.is_some().then(|| baseline.into_iter().map(|it| it.run).collect()),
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
        if used.iter().any(|used| self.baseline_settings.iter().any(|baseline| baseline != *used)) {
            open::warn("the two builds keep different settings; give --settings to judge both alike".into());
        }
    }

    /// The other build's survey, and how each hotspot has changed since.
    pub fn compare(&self, runs: &[Run]) -> Option<(Survey, Vec<Comparison>)> {
        self.baseline.as_ref().map(|baseline| (Survey::new(baseline.clone()), compare(baseline, runs)))
    }

    /// `printed` is how printing the findings went. A reader that stops early, as `head` does, opens no gate.
    pub fn verdict(&self, runs: &[Run], printed: io::Result<()>) -> Result<ExitCode> {
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            _ => {}
        }
        let Some(fail_on) = self.fail_on else { return Ok(ExitCode::SUCCESS) };
        let runs = self.accepted.remove_from(runs);
        let (count, what) = match self.baseline.as_ref().filter(|_| fail_on != FailOn::Stuck) {
            None => (runs.iter().map(|run| run.incidents.len()).sum(), "incidents"),
            Some(baseline) => {
                let (limit, what) = match fail_on {
                    FailOn::Worse => (Trend::Worse, "new or worse hotspots"),
                    _ => (Trend::New, "new hotspots"),
                };
                (
                    compare(&self.accepted.remove_from(baseline), &runs)
                        .iter()
                        .filter(|it| it.trend <= limit)
                        .count(),
                    what,
                )
            }
        };
        eprintln!("The gate {}. Unaccepted {what}: {count}", if count == 0 { "passes" } else { "fails" });
        Ok(ExitCode::from(u8::from(count > 0)))
    }
}
