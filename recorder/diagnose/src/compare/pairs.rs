//! Runs of two builds that share a level and a seed.
//!
//! If the game repeats itself, the earlier run is what the later one would have been without the change, and
//! any difference is the change's. Sharing a seed only claims that, so the pairs are first asked whether it is so.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    Both, Builds, Change, Ruling,
    sites::{Site, Strike},
};
use crate::{Run, count, diff::SECONDS_TO_SHOW};

pub(super) struct Pairs<'a> {
    builds: Builds<'a>,
    /// Indices of runs.
    pairs: Vec<Both<usize>>,
    repetition: Repetition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Repetition {
    /// This many pairs bear it out.
    Shown(usize),
    /// Every pair has changed, so none is left to tell by.
    Assumed,
    /// With what speaks against it.
    Doubted(&'static str),
}

/// The causes that are at more places or at fewer in the later run of a pair.
#[derive(Default)]
struct Shift<'a> {
    gained: BTreeSet<&'a str>,
    lost: BTreeSet<&'a str>,
}

impl<'a> Pairs<'a> {
    pub fn new(builds: Builds<'a>, sites: &[Site]) -> Self {
        let seeds = builds.map(by_seed);
        let mut pairs = Vec::new();
        for (seed, after) in &seeds.after {
            let before = seeds.before.get(seed).into_iter().flatten();
            pairs.extend(before.zip(after).map(|(&before, &after)| Both { before, after }));
        }
        let mut this = Self { builds, pairs, repetition: Repetition::Assumed };
        let varies =
            seeds.as_ref().zip(builds).map(|(seeds, runs)| seeds.values().any(|it| differ(it, runs)));
        this.repetition = match varies.before || varies.after {
            true => Repetition::Doubted("one build plays a seed in more than one way"),
            false => this.weigh(sites),
        };
        this
    }

    fn weigh(&self, sites: &[Site]) -> Repetition {
        let mut shifts = Vec::from_iter(self.pairs.iter().map(|_| Shift::default()));
        for site in sites {
            for (shift, change) in shifts.iter_mut().zip(self.changes_at(site)) {
                match change {
                    Ordering::Greater => shift.gained.insert(site.cause()),
                    Ordering::Less => shift.lost.insert(site.cause()),
                    Ordering::Equal => false,
                };
            }
        }
        let rises = BTreeSet::from_iter(shifts.iter().flat_map(|it| it.gained.difference(&it.lost)));
        if shifts.iter().flat_map(|it| it.lost.difference(&it.gained)).any(|cause| rises.contains(cause)) {
            return Repetition::Doubted("trouble of one cause comes with some seeds and goes with others");
        }

        let (mut alike, mut unlike, mut changed) = (0, 0, 0);
        for (pair, shift) in self.pairs.iter().zip(&shifts) {
            let runs = self.runs(*pair);
            let is_unchanged = shift.gained.is_empty() && shift.lost.is_empty();
            let wanders = !shift.gained.is_disjoint(&shift.lost);
            match runs.before.fingerprint.zip(runs.after.fingerprint).map(|(before, after)| before == after) {
                Some(true) => alike += 1,
                None if is_unchanged => alike += 1,
                _ if is_unchanged || wanders => unlike += 1,
                _ => changed += 1,
            }
        }
        // A change that brings trouble to most seeds may well stir the others too. Chance stirs them all, and
        // brings it to few.
        match alike {
            _ if unlike > alike + changed => Repetition::Doubted("most play differently for no more trouble"),
            0 => Repetition::Assumed,
            _ => Repetition::Shown(alike),
        }
    }

    fn runs(&self, pair: Both<usize>) -> Both<&'a Run> {
        self.builds.zip(pair).map(|(runs, index)| &runs[index])
    }

    /// For each pair, how the later run's root causes at a site compare with the earlier one's.
    fn changes_at(&self, site: &Site) -> Vec<Ordering> {
        let by_run = site.strikes.as_ref().map(|strikes| {
            BTreeMap::from_iter(strikes.chunk_by(|a, b| a.run == b.run).map(|own| (own[0].run, own)))
        });
        let change = |&pair: &Both<usize>| {
            let runs = self.runs(pair);
            let own = by_run.as_ref().zip(pair).map(|(all, run)| all.get(&run).copied().unwrap_or_default());
            roots_within(own.after, runs.after, runs.before).cmp(&roots_within(
                own.before,
                runs.before,
                runs.after,
            ))
        };
        self.pairs.iter().map(change).collect()
    }

    /// `None` where pairs cannot tell.
    pub fn rule(&self, site: &Site) -> Option<Ruling> {
        if matches!(self.repetition, Repetition::Doubted(_)) {
            return None;
        }
        let changes = self.changes_at(site);
        let seeds_with = |wanted: Ordering| {
            let pairs = self.pairs.iter().zip(&changes).filter(|(_, change)| **change == wanted);
            Vec::from_iter(pairs.filter_map(|(pair, _)| self.runs(*pair).after.seed))
        };
        let (more, fewer) = (seeds_with(Ordering::Greater), seeds_with(Ordering::Less));
        let paired = self.pairs.iter().filter(|pair| site.is_played_in(self.runs(**pair).after)).count();
        let played = self.builds.map(|runs| runs.iter().filter(|run| site.is_played_in(run)).count());
        let is_all_paired = played == Both { before: paired, after: paired };
        let is_alone = site.strikes.as_ref().map(Vec::is_empty);
        let struck = site.runs_struck();

        let (change, grounds) = match (&more[..], &fewer[..]) {
            ([_, ..], []) if is_alone.before => (Change::Rose, format!("{} had none before", name(&more))),
            ([], [_, ..]) if is_alone.after => {
                (Change::Fell, format!("{} had it, and no longer", name(&fewer)))
            }
            _ if !is_all_paired => return None,
            ([_, ..], []) => (Change::Rose, format!("more with {}, and less with none", name(&more))),
            ([], [_, ..]) => (Change::Fell, format!("less with {}, and more with none", name(&fewer))),
            ([], []) if struck.before == struck.after => (Change::None, "each seed is as it was".into()),
            _ => return None,
        };
        Some(Ruling { change, grounds })
    }

    pub fn method(&self) -> String {
        let pairs = format!("{} of runs with one level and seed", count(self.pairs.len(), "pair"));
        match self.repetition {
            _ if self.pairs.is_empty() => {
                "No runs share a level and a seed, so differences are held against chance.".into()
            }
            Repetition::Shown(alike) => {
                format!("Compared as {pairs}. The game repeats itself in {alike} of them.")
            }
            Repetition::Assumed => format!(
                "Compared as {pairs}. That takes it that the game repeats itself: no unchanged pair is left to tell by."
            ),
            Repetition::Doubted(why) => {
                format!(
                    "Some runs share a level and a seed, but {why}, so differences are held against chance."
                )
            }
        }
    }
}

/// The indices of the runs of each level and seed.
fn by_seed(runs: &[Run]) -> BTreeMap<(&Option<String>, u64), Vec<usize>> {
    let mut seeds = BTreeMap::<_, Vec<usize>>::new();
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.has_play()) {
        if let Some(seed) = run.seed {
            seeds.entry((&run.level, seed)).or_default().push(index);
        }
    }
    seeds
}

/// Whether some runs of one build and seed went differently.
fn differ(indices: &[usize], runs: &[Run]) -> bool {
    let course = |index: usize| (runs[index].fingerprint, runs[index].incidents.len());
    indices.iter().any(|&index| course(index) != course(indices[0]))
}

/// Counts the root causes of `run`, as far as the `other` lasted.
fn roots_within(strikes: &[Strike], run: &Run, other: &Run) -> usize {
    let end = match run.seconds.zip(other.seconds) {
        Some((own, other)) if other + 1.0 < own => other - SECONDS_TO_SHOW,
        _ => f64::INFINITY,
    };
    BTreeSet::from_iter(strikes.iter().filter(|it| it.incident.start_seconds <= end).map(Strike::root)).len()
}

fn name(seeds: &[u64]) -> String {
    match seeds {
        [seed] => format!("seed {seed}"),
        _ if seeds.len() <= 5 => format!("seeds {}", crate::spelling::list(seeds)),
        _ => format!("seeds {}, {} and {} more", seeds[0], seeds[1], seeds.len() - 2),
    }
}
