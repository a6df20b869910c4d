//! Which hotspots are new, gone or worse from one build to the next.
//!
//! Two soaks of one build never have the same incidents, so a difference counts only when chance
//! would seldom give it. If both builds have the same rate, each occurrence falls to the second
//! with the probability of its share of the play time, and that binomial gives the chance.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Hotspot, Incident, Run,
    hotspot::{bot_hours, per_hour},
    hotspots,
};

/// A difference is real when chance would give it less often than this.
const CHANCE: f64 = 0.02;

/// The most that one run counts for. Bots that get stuck in a match tend to do so again in it.
const MOST_PER_RUN: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trend {
    New,
    Worse,
    /// The difference, if any, could be chance.
    Same,
    Better,
    Gone,
}

/// A hotspot of either build, with its incidents per bot-hour in each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Comparison {
    pub trend: Trend,
    pub before: f64,
    pub after: f64,
    pub hotspot: Hotspot,
}

/// Compares the hotspots on the levels that `after` played, with the bad news first.
pub fn compare(before: &[Run], after: &[Run]) -> Vec<Comparison> {
    let mut places = hotspots(after);
    let is_known = |old: &Hotspot, places: &[Hotspot]| {
        let is_near =
            |new: &Hotspot| crate::hotspot::apart(new.position, old.position) <= crate::HOTSPOT_RADIUS;
        places.iter().any(|new| new.level == old.level && new.cause == old.cause && is_near(new))
    };
    let old: Vec<_> = (hotspots(before).into_iter())
        .filter(|old| !is_known(old, &places) && bot_hours(after, &old.level) > 0.0)
        .collect();
    places.extend(old);

    let judge = |hotspot: Hotspot| {
        let [old, new] = [before, after]
            .map(|runs| Count::of(runs, Some(&hotspot.level), |run, it| hotspot.holds(run, it)));
        // A fault in the AI strikes somewhere else every time, so its cause is judged as a whole too.
        let [old_cause, new_cause] =
            [before, after].map(|runs| Count::of(runs, None, |_, it| it.cause == hotspot.cause));
        let has_risen = new.exceeds(&old) || (new.rate() > old.rate() && new_cause.exceeds(&old_cause));
        let has_fallen = old.exceeds(&new) || (old.rate() > new.rate() && old_cause.exceeds(&new_cause));
        let trend = match () {
            () if has_risen && old.incidents == 0 => Trend::New,
            () if has_risen => Trend::Worse,
            () if has_fallen && new.incidents == 0 => Trend::Gone,
            () if has_fallen => Trend::Better,
            () => Trend::Same,
        };
        Comparison { trend, before: old.rate(), after: new.rate(), hotspot }
    };
    let mut comparisons: Vec<_> = places.into_iter().map(judge).collect();
    comparisons.sort_by_key(|comparison| comparison.trend);
    comparisons
}

struct Count {
    incidents: u32,
    /// Incidents that happened apart from each other: a jam of five bots is one.
    occurrences: u32,
    bot_hours: f64,
}

impl Count {
    /// Counts the chosen incidents, against the play time on one level or on all.
    fn of(runs: &[Run], level: Option<&Option<String>>, is_chosen: impl Fn(&Run, &Incident) -> bool) -> Self {
        let all_hours = || runs.iter().map(|run| run.bot_seconds).sum::<f64>() / 3600.0;
        let mut count = Self {
            incidents: 0,
            occurrences: 0,
            bot_hours: level.map_or_else(all_hours, |it| bot_hours(runs, it)),
        };
        for run in runs {
            let chosen: Vec<_> = run.incidents.iter().filter(|incident| is_chosen(run, incident)).collect();
            let is_part_of = |later: &Incident, earlier: &Incident| {
                later.start_frame <= earlier.end_frame && later.others.contains(&earlier.bot)
            };
            let leads = (0..chosen.len())
                .filter(|&at| !chosen[..at].iter().any(|earlier| is_part_of(chosen[at], earlier)));
            count.incidents += chosen.len() as u32;
            count.occurrences += (leads.count() as u32).min(MOST_PER_RUN);
        }
        count
    }

    fn rate(&self) -> f64 {
        per_hour(self.incidents, self.bot_hours)
    }

    /// Whether this has more occurrences for its play time than chance explains.
    fn exceeds(&self, other: &Self) -> bool {
        if self.bot_hours <= 0.0 || other.bot_hours <= 0.0 {
            return false;
        }
        let share = self.bot_hours / (self.bot_hours + other.bot_hours);
        at_least(self.occurrences, self.occurrences + other.occurrences, share) < CHANCE
    }
}

/// The probability of `wins` or more in `trials`, each won with the probability `p`.
fn at_least(wins: u32, trials: u32, p: f64) -> f64 {
    // In logarithms, from all wins downwards: the first terms of a long soak underflow otherwise.
    let (mut ln_term, mut sum) = (f64::from(trials) * p.ln(), 0.0);
    for k in (wins..=trials).rev() {
        sum += ln_term.exp();
        ln_term += (f64::from(k) / f64::from(trials - k + 1) * (1.0 - p) / p).ln();
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::at_least;

    #[test]
    fn the_binomial_tail_matches_its_table() {
        assert!((at_least(8, 10, 0.5) - 56.0 / 1024.0).abs() < 1e-12);
        assert!((at_least(0, 7, 0.3) - 1.0).abs() < 1e-12);
        assert!((at_least(2000, 4000, 0.5) - 0.5063).abs() < 1e-4);
    }
}
