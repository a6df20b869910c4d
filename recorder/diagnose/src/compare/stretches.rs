//! Play cut into stretches of one size, which are what the test counts.
//!
//! A stretch is a whole run wherever it can be, since trouble within a run comes in clusters. Runs are cut
//! up only when the builds' runs differ in size, or are too few to count.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Both, Builds,
    fisher::{Share, Table},
    sites::{Site, Strike},
};
use crate::Run;

/// With fewer runs than this, a long one is cut into this many stretches.
const FEWEST: usize = 5;

/// In bot-seconds. A run is not cut finer than this for being one of few.
const SMALLEST: f64 = 600.0;

/// A run that is this near to holding one more stretch does.
const SLACK: f64 = 0.2;

pub(super) struct Stretches<'a> {
    builds: Builds<'a>,
    /// In bot-seconds.
    size: f64,
    /// The seconds of each chosen run, by its index.
    lengths: Both<BTreeMap<usize, f64>>,
    totals: Both<usize>,
    runs: Both<usize>,
}

impl<'a> Stretches<'a> {
    /// Of the chosen runs. `None` unless both builds have some.
    pub fn new(builds: Builds<'a>, is_chosen: impl Fn(&Run) -> bool) -> Option<Self> {
        let sizes = builds.map(|runs| {
            let chosen = runs.iter().filter(|run| run.has_play() && is_chosen(run));
            let mut sizes = Vec::from_iter(chosen.map(|run| run.bot_seconds));
            sizes.sort_by(f64::total_cmp);
            sizes
        });
        let suits = sizes.as_ref().map(|sizes| {
            let median = *sizes.get(sizes.len() / 2)?;
            let even_cut = sizes.iter().sum::<f64>() / FEWEST as f64;
            Some(if sizes.len() < FEWEST { median.min(even_cut.max(SMALLEST)) } else { median })
        });
        let size = suits.before?.min(suits.after?);
        let totals = sizes.as_ref().map(|sizes| sizes.iter().map(|&run| stretches_in(run, size)).sum());
        let lengths = builds.map(|runs| {
            runs.iter()
                .enumerate()
                .filter(|(_, run)| is_chosen(run))
                .map(|(index, run)| (index, length(run)))
                .collect()
        });
        Some(Self { builds, size, lengths, totals, runs: sizes.map(|sizes| sizes.len()) })
    }

    /// How many stretches of each build are among those that have the most root causes at these sites. The
    /// line is drawn to halve the stretches as nearly as it can, so for rare trouble it is at having any.
    pub fn table(&self, sites: &[&Site]) -> Table {
        let counts = Both {
            before: self.roots(
                self.builds.before,
                &self.lengths.before,
                sites.iter().flat_map(|site| &site.strikes.before),
            ),
            after: self.roots(
                self.builds.after,
                &self.lengths.after,
                sites.iter().flat_map(|site| &site.strikes.after),
            ),
        };
        let reaching =
            |line: usize| counts.as_ref().map(|counts| counts.iter().filter(|&&it| it >= line).count());
        let all = self.totals.before + self.totals.after;
        let lines = BTreeSet::from_iter(counts.before.iter().chain(&counts.after).copied());
        let struck =
            lines.into_iter().map(reaching).min_by_key(|it| all.abs_diff(2 * (it.before + it.after)));
        Table(struck.unwrap_or_default().zip(self.totals).map(|(struck, of)| Share { struck, of }))
    }

    /// The runs that it takes for either build to have this many stretches.
    pub fn runs_for(&self, stretches: usize) -> usize {
        let runs = self.runs.zip(self.totals).map(|(runs, total)| (stretches * runs).div_ceil(total));
        runs.before.max(runs.after)
    }

    /// The number of root causes in each stretch that has any.
    fn roots<'s>(
        &self,
        runs: &[Run],
        lengths: &BTreeMap<usize, f64>,
        strikes: impl Iterator<Item = &'s Strike<'s>>,
    ) -> Vec<usize> {
        let mut stretch_of_root = BTreeMap::new();
        for strike in strikes {
            let share = (strike.incident.start_seconds / lengths[&strike.run].max(f64::EPSILON)).min(1.0);
            let stretch = self.stretch_at(&runs[strike.run], share);
            stretch_of_root.entry(strike.root()).or_insert(stretch.map(|stretch| (strike.run, stretch)));
        }
        let mut counts = BTreeMap::<_, usize>::new();
        stretch_of_root.into_values().flatten().for_each(|stretch| *counts.entry(stretch).or_default() += 1);
        counts.into_values().collect()
    }

    /// `None` in what is left over at the end of a run, which the other build has nothing to match.
    fn stretch_at(&self, run: &Run, share: f64) -> Option<usize> {
        let (at, stretches) = (share * run.bot_seconds / self.size, stretches_in(run.bot_seconds, self.size));
        (run.has_play() && at <= stretches as f64 + SLACK).then_some((at as usize).min(stretches - 1))
    }
}

/// An old summary does not say, and its last incident has to.
fn length(run: &Run) -> f64 {
    run.seconds.unwrap_or_else(|| run.incidents.iter().map(|it| it.end_seconds).fold(0.0, f64::max))
}

fn stretches_in(bot_seconds: f64, size: f64) -> usize {
    ((bot_seconds / size + SLACK) as usize).max(1)
}
