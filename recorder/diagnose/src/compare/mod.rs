//! Which hotspots are new, gone or worse from one build to the next.
//!
//! Where the game repeats itself, `pairs` settles that by looking at the same seed in both builds. What it
//! leaves open goes to the test in `chance`.

mod both;
mod chance;
mod fisher;
mod pairs;
mod ruling;
mod sites;
mod stretches;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::{
    both::{Both, Builds},
    pairs::Pairs,
    ruling::{Change, Ruling},
    sites::Site,
};
use crate::{Hotspot, Run, count};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trend {
    New,
    Worse,
    /// No difference has been shown. `too_few` says whether one could have been.
    Same,
    Better,
    Gone,
}

/// A hotspot of either build, with its incidents per bot-hour in each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Comparison {
    pub trend: Trend,
    /// The runs are too few to tell whether it has changed. `trend` is then `same`.
    pub too_few: bool,
    /// With `too_few`, about how many runs of each build would tell.
    pub runs_to_settle: Option<usize>,
    /// The counts, and what follows from them.
    pub evidence: String,
    pub before: f64,
    pub after: f64,
    pub hotspot: Hotspot,
}

impl Comparison {
    /// The trend as people are told it.
    pub fn word(&self) -> &'static str {
        match self.trend {
            Trend::New => "new",
            Trend::Worse => "worse",
            Trend::Same if self.too_few => "too few to tell",
            Trend::Same => "same",
            Trend::Better => "better",
            Trend::Gone => "gone",
        }
    }
}

/// Compares the hotspots on the levels that `after` played, with the bad news first.
pub fn compare(before: &[Run], after: &[Run]) -> Vec<Comparison> {
    let builds = Both { before, after };
    let sites = Site::all(builds);
    let pairs = Pairs::new(builds, &sites);
    let by_chance = chance::rule(builds, &sites);
    let mut comparisons = Vec::from_iter(
        sites
            .iter()
            .zip(by_chance)
            .map(|(site, ruling)| tell(site, pairs.rule(site).unwrap_or(ruling), builds)),
    );
    let rank = |it: &Comparison| (it.trend, !(it.too_few && it.after > it.before));
    comparisons.sort_by(|a, b| {
        rank(a).cmp(&rank(b)).then(b.hotspot.seconds_lost.total_cmp(&a.hotspot.seconds_lost))
    });
    comparisons
}

/// How [`compare`] goes about these runs, in a sentence.
pub fn method(before: &[Run], after: &[Run]) -> String {
    let builds = Both { before, after };
    Pairs::new(builds, &Site::all(builds)).method()
}

fn tell(site: &Site, Ruling { change, grounds }: Ruling, builds: Builds) -> Comparison {
    let trend = match change {
        Change::Rose if site.strikes.before.is_empty() => Trend::New,
        Change::Rose => Trend::Worse,
        Change::Fell if site.strikes.after.is_empty() => Trend::Gone,
        Change::Fell => Trend::Better,
        Change::None | Change::Unclear { .. } => Trend::Same,
    };
    let (too_few, runs_to_settle) = match change {
        Change::Unclear { runs_to_settle } => (true, runs_to_settle),
        _ => (false, None),
    };
    let struck = site.runs_struck();
    let played = builds.map(|runs| runs.iter().filter(|run| site.is_played_in(run)).count());
    let evidence = format!(
        "in {} of {} before, and {} of {} after; {grounds}",
        struck.before,
        count(played.before, "run"),
        struck.after,
        played.after
    );
    let Both { before, after } = site.rates(builds);
    Comparison { trend, too_few, runs_to_settle, evidence, before, after, hotspot: site.hotspot(builds) }
}
