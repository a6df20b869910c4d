//! Whether a difference between two builds is more than chance, where runs cannot be paired.
//!
//! Each hotspot is tested alone. A fault of the AI strikes somewhere else every time, so the hotspots of a
//! cause that show nothing alone are then tested together.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Both, Builds, Change, Ruling,
    fisher::{self, Share, Table},
    sites::Site,
    stretches::Stretches,
};
use crate::Run;

/// How often two soaks of one build may be said to have a rise anywhere. Falls have as much again.
const RISK: f64 = 0.05;

/// A rate has moved much if it is this many times the other. Only such a hotspot shares in its cause's change.
const MUCH: f64 = 1.5;

/// "Same" is said when a rate this many times the other would have shown.
const SHOWS: f64 = 2.0;

/// Levels are tested together unless one's share of the play differs by more than this between the builds.
const UNLIKE_MIX: f64 = 0.25;

/// No more stretches than this are asked for.
const MOST_TO_SETTLE: usize = 100_000;

type Level = Option<String>;

/// The chances that a rise and a fall must be under.
#[derive(Clone, Copy)]
struct Bars {
    rise: f64,
    fall: f64,
}

/// The indices of some sites of one cause, and the play that they could have struck in.
struct Pool<'a> {
    sites: Vec<usize>,
    stretches: Stretches<'a>,
}

/// A ruling for each site.
pub(super) fn rule(builds: Builds, sites: &[Site]) -> Vec<Ruling> {
    let levels = BTreeSet::from_iter(sites.iter().map(Site::level));
    let play = BTreeMap::from_iter(
        levels
            .into_iter()
            .filter_map(|level| Some((level, Stretches::new(builds, |run| run.level == *level)?))),
    );
    let tables = Vec::from_iter(sites.iter().map(|site| Some(play.get(site.level())?.table(&[site]))));
    let pools = pools(builds, sites);
    let pooled = |pool: &Pool, chosen: &[usize]| {
        pool.stretches.table(&Vec::from_iter(chosen.iter().map(|&it| &sites[it])))
    };
    let all =
        Vec::from_iter(tables.iter().flatten().copied().chain(pools.iter().map(|it| pooled(it, &it.sites))));
    let bars = Bars {
        rise: fisher::bar(all.iter().copied(), RISK),
        fall: fisher::bar(all.iter().map(|table| table.reversed()), RISK),
    };

    let mut rulings = Vec::from_iter(sites.iter().zip(&tables).map(|(site, table)| match table {
        Some(table) => alone(*table, bars, &play[site.level()]),
        None => Ruling {
            change: Change::Unclear { runs_to_settle: None },
            grounds: "the other build never played this level".into(),
        },
    }));
    for pool in &pools {
        let is_open = |index: &usize| !matches!(rulings[*index].change, Change::Rose | Change::Fell);
        let open = Vec::from_iter(pool.sites.iter().copied().filter(is_open));
        let Some((change, chance)) = bars.change_in(pooled(pool, &open)) else { continue };
        for index in open.into_iter().filter(|&index| moved_much(sites[index].rates(builds)) == Some(change))
        {
            let verb = if change == Change::Rose { "rose" } else { "fell" };
            let grounds = format!("{} {verb} over many places, {}", sites[index].cause(), by_chance(chance));
            rulings[index] = Ruling { change, grounds };
        }
    }
    rulings
}

fn pools<'a>(builds: Builds<'a>, sites: &[Site]) -> Vec<Pool<'a>> {
    let mut pools = Vec::new();
    for levels in comparable_levels(builds) {
        let mut by_cause = BTreeMap::<&str, Vec<usize>>::new();
        for (index, site) in sites.iter().enumerate().filter(|(_, site)| levels.contains(site.level())) {
            by_cause.entry(site.cause()).or_default().push(index);
        }
        for sites in by_cause.into_values().filter(|sites| sites.len() > 1) {
            let stretches = Stretches::new(builds, |run| levels.contains(&run.level));
            pools.extend(stretches.map(|stretches| Pool { sites, stretches }));
        }
    }
    pools
}

/// The levels that both builds have played: in one set if in about the same mix, and else each alone.
fn comparable_levels<'a>(builds: Builds<'a>) -> Vec<BTreeSet<&'a Level>> {
    let played =
        builds.map(|runs| BTreeSet::from_iter(runs.iter().filter(|it| it.has_play()).map(|it| &it.level)));
    let shared = &played.before & &played.after;
    let share_of = |level: &Level, runs: &[Run]| {
        let compared = || runs.iter().filter(|run| shared.contains(&run.level));
        compared().filter(|run| run.level == *level).count() as f64 / compared().count() as f64
    };
    let is_alike =
        |level: &&Level| (share_of(level, builds.before) - share_of(level, builds.after)).abs() <= UNLIKE_MIX;
    if shared.iter().all(is_alike) {
        vec![shared]
    } else {
        shared.into_iter().map(|it| [it].into()).collect()
    }
}

fn alone(table: Table, bars: Bars, stretches: &Stretches) -> Ruling {
    if let Some((change, chance)) = bars.change_in(table) {
        return Ruling { change, grounds: by_chance(chance) };
    }
    let shares = table.0.map(Share::value);
    let would_show = |shares: Both<f64>, sizes: Both<usize>| {
        bars.change_in(Table(shares.zip(sizes).map(|(share, of)| Share::nearest(share, of)))).is_some()
    };
    let telling = match shares.before.max(shares.after) {
        common if common > 1.0 / SHOWS => Both { before: common, after: common / SHOWS },
        rare => Both { before: rare, after: rare * SHOWS },
    };
    let sizes = table.0.map(|share| share.of);
    let has_moved = moved_much(shares).is_some();
    if !has_moved && would_show(telling, sizes) {
        return Ruling { change: Change::None, grounds: "a twofold change would have shown".into() };
    }

    let to_show = if has_moved { shares } else { telling };
    let mut larger =
        std::iter::successors(Some(sizes.before.min(sizes.after) + 1), |size| Some(size + size.div_ceil(8)))
            .take_while(|&size| size <= MOST_TO_SETTLE);
    let enough = larger.find(|&size| would_show(to_show, Both { before: size, after: size }));
    let runs_to_settle = enough.map(|size| stretches.runs_for(size));
    let grounds = match runs_to_settle {
        Some(runs) => format!("about {runs} runs of each would settle it"),
        None => "longer runs of both would settle it".into(),
    };
    Ruling { change: Change::Unclear { runs_to_settle }, grounds }
}

impl Bars {
    /// With how often chance would give it.
    fn change_in(self, table: Table) -> Option<(Change, f64)> {
        let (rise, fall) = (table.chance_of_rise(), table.reversed().chance_of_rise());
        // A chance that equals its bar but for rounding has not passed it.
        let is_under = |chance: f64, bar: f64| chance < bar * (1.0 - 1e-9);
        let rose = is_under(rise, self.rise).then_some((Change::Rose, rise));
        rose.or(is_under(fall, self.fall).then_some((Change::Fell, fall)))
    }
}

fn moved_much(Both { before, after }: Both<f64>) -> Option<Change> {
    let rose = (after > MUCH * before).then_some(Change::Rose);
    rose.or((before > MUCH * after).then_some(Change::Fell))
}

fn by_chance(chance: f64) -> String {
    match 1.0 / chance {
        odds if odds < 10_000.0 => format!("which chance gives once in {odds:.0} times"),
        _ => "which chance gives less than once in 10,000 times".into(),
    }
}
