//! What a gate checks, and how each check came out.

use botscope_diagnose::{Comparison, Hotspot, Run, Survey, Trend, duration};

use super::Compared;
use crate::{
    print::{describe, plain},
    words::{count, quoted},
};

/// Runs that are named on the terminal before the rest are only counted.
const MOST_FLAWS_TOLD: usize = 5;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum FailOn {
    /// Any incident
    Stuck,
    /// A hotspot that the other build lacks
    New,
    /// A hotspot that is new, or more frequent than in the other build
    Worse,
}

pub struct Verdict {
    /// One for each run: that it was played through.
    pub runs: Vec<Check>,
    /// One for each hotspot, the bad news first.
    pub hotspots: Vec<Check>,
    /// What was played, and how it was compared.
    pub notes: Vec<String>,
    /// As `Unaccepted new hotspots: 2`.
    found: String,
}

pub struct Check {
    pub name: String,
    pub outcome: Outcome,
    /// The outcome in a word or two.
    pub word: &'static str,
    pub detail: String,
    /// The command that shows it.
    pub command: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Passed,
    Failed,
    TooFewToTell,
}

impl Verdict {
    /// With no other build, every incident counts.
    pub(super) fn new(runs: &[Run], compared: Option<Compared>, fail_on: FailOn) -> Self {
        let survey = Survey::new(runs.to_vec());
        let incidents: usize = runs.iter().map(|run| run.incidents.len()).sum();
        let (played, hours) = (count(runs.len(), "run"), survey.bot_hours);
        let mut notes =
            vec![format!("{} in {played} and {hours:.1} bot-hours.", count(incidents, "incident"))];
        let mut checks = Vec::from_iter(runs.iter().map(played_through));
        let Some(compared) = compared else {
            let hotspots = survey.hotspots.iter().map(stuck).collect();
            return Self {
                runs: checks,
                hotspots,
                notes,
                found: format!("Unaccepted incidents: {incidents}"),
            };
        };

        let is_compared =
            |run: &Run| compared.before.runs.iter().any(|it| it.has_play() && it.level == run.level);
        if runs.iter().any(Run::has_play) && !runs.iter().any(is_compared) {
            let detail = "it played none of these levels, so nothing was compared".to_owned();
            checks.push(Check::new("the other build".into(), Outcome::Failed, "no match", detail));
        }
        let earlier = &compared.before.runs;
        let flaws = Vec::from_iter(earlier.iter().filter_map(|run| run.flaw.as_ref()));
        if flaws.len() == earlier.len() {
            let detail = format!("none of its runs is whole, so make it again: {}", flaws[0]);
            checks.push(Check::new("the other build".into(), Outcome::Failed, "not whole", detail));
        } else if !flaws.is_empty() {
            notes.push(format!("Runs of the other build that are not whole: {}.", flaws.len()));
        }
        let (limit, what) = match fail_on {
            FailOn::Worse => (Trend::Worse, "new or worse"),
            _ => (Trend::New, "new"),
        };
        let hotspots = Vec::from_iter(compared.hotspots.iter().map(|it| changed(it, limit)));
        let found = format!("Unaccepted {what} hotspots: {}", with(&hotspots, Outcome::Failed).count());
        notes.push(compared.method);
        Self { runs: checks, hotspots, notes, found }
    }

    pub fn passes(&self) -> bool {
        self.runs.iter().chain(&self.hotspots).all(|check| check.outcome != Outcome::Failed)
    }

    pub fn headline(&self) -> String {
        match with(&self.runs, Outcome::Failed).count() {
            0 => format!("The gate {}. {}", if self.passes() { "passes" } else { "fails" }, self.found),
            _ => format!("The gate fails, since not every run can be judged. {}", self.found),
        }
    }

    /// For the terminal, under the findings.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.headline()];
        let flawed = Vec::from_iter(with(&self.runs, Outcome::Failed));
        lines.extend(flawed.iter().take(MOST_FLAWS_TOLD).map(|it| format!("  {}: {}", it.name, it.detail)));
        if flawed.len() > MOST_FLAWS_TOLD {
            lines.push(format!("  and {} more like those", flawed.len() - MOST_FLAWS_TOLD));
        }
        match with(&self.hotspots, Outcome::TooFewToTell).count() {
            0 => {}
            open => lines.push(format!("  For {}, the runs are too few to tell.", count(open, "hotspot"))),
        }
        lines
    }
}

impl Check {
    fn new(name: String, outcome: Outcome, word: &'static str, detail: String) -> Self {
        Self { name: plain(&name), outcome, word, detail: plain(&detail), command: None }
    }

    fn of(hotspot: &Hotspot, outcome: Outcome, word: &'static str, detail: String) -> Self {
        let command = format!("botscope view {} --incident={}", quoted(&hotspot.recording), hotspot.incident);
        Self { command: Some(plain(&command)), ..Self::new(describe(hotspot), outcome, word, detail) }
    }
}

pub fn with(checks: &[Check], outcome: Outcome) -> impl Iterator<Item = &Check> {
    checks.iter().filter(move |check| check.outcome == outcome)
}

fn played_through(run: &Run) -> Check {
    let name = run.recording.clone();
    match &run.flaw {
        Some(flaw) => Check::new(name, Outcome::Failed, "not whole", flaw.clone()),
        None if !run.has_play() => Check::new(
            name,
            Outcome::Failed,
            "no play",
            "no bot was ever in play, so nothing was checked".into(),
        ),
        None => Check::new(name, Outcome::Passed, "whole", String::new()),
    }
}

fn stuck(hotspot: &Hotspot) -> Check {
    let detail =
        format!("{} cost {}", count(hotspot.incidents as usize, "incident"), duration(hotspot.seconds_lost));
    Check::of(hotspot, Outcome::Failed, "stuck", detail)
}

fn changed(comparison: &Comparison, limit: Trend) -> Check {
    let outcome = match comparison.trend <= limit {
        true => Outcome::Failed,
        false if comparison.too_few => Outcome::TooFewToTell,
        false => Outcome::Passed,
    };
    Check::of(&comparison.hotspot, outcome, comparison.word(), comparison.evidence.clone())
}
