//! Two runs of one scenario: where they part ways, and which incidents were fixed or are new.

mod aspects;
mod parting;

use botscope_trace::{Bot, BotInfo, Error, Frame, Reader};
use serde::Serialize;

pub use self::parting::{Difference, Parting};
use crate::{
    HOTSPOT_RADIUS, Incident,
    cause::{Cause, Scope},
    clock, count,
    hotspot::apart,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Diff {
    /// `None` if the bots do the same for as long as both runs last.
    pub diverges: Option<Parting>,
    /// Of the earlier run.
    pub fixed: Vec<Incident>,
    /// Of the later run, as are those that `remain`.
    pub new: Vec<Incident>,
    pub remain: Vec<Incident>,
    /// Of the earlier run, which the later one ended too soon to have had again.
    pub unreached: Vec<Incident>,
    /// What those that `remain` were in the earlier run.
    #[serde(skip)]
    remain_before: Vec<Incident>,
    /// What makes the two runs a poor match.
    pub warnings: Vec<String>,
}

/// A run and its incidents.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub reader: &'a Reader,
    pub incidents: &'a [Incident],
}

pub fn diff(before: Side, after: Side) -> Result<Diff, Error> {
    let lag = lag(before.reader, after.reader)?;
    let mut diff = Diff {
        diverges: parting::find(before.reader, after.reader, lag)?,
        warnings: mismatches(before.reader, after.reader),
        ..Diff::default()
    };
    let (mut old, mut new) = (Vec::from_iter(before.incidents), Vec::from_iter(after.incidents));
    let tests: [fn(&Incident, &Incident) -> bool; 3] = [
        |a, b| a.bot == b.bot && is_at_one_place(a, b),
        is_at_one_place,
        |a, b| a.bot == b.bot && Cause::named(&a.cause).is_some_and(|it| it.scope() == Scope::Anywhere),
    ];
    for is_alike in tests {
        new.retain(|&later| {
            let alike = (0..old.len()).filter(|&at| old[at].cause == later.cause && is_alike(old[at], later));
            let seconds_apart = |at: &usize| (old[*at].start_seconds + lag - later.start_seconds).abs();
            let Some(twin) = alike.min_by(|a, b| seconds_apart(a).total_cmp(&seconds_apart(b))) else {
                return true;
            };
            diff.remain_before.push(old.remove(twin).clone());
            diff.remain.push(later.clone());
            false
        });
    }
    diff.remain.sort_by_key(|incident| (incident.start_frame, incident.bot_id));
    diff.new = new.into_iter().cloned().collect();
    // A game may also end as soon as all goes well, and then its bots do something else first.
    let is_reached = |it: &Incident| {
        let has_parted = diff.diverges.is_some() && after.reader.is_complete();
        let to_show = if has_parted { 0.0 } else { f64::from(it.seconds_lost).min(SECONDS_TO_SHOW) };
        it.start_seconds + lag + to_show <= length(after.reader) + 1.0 / after.reader.header().tick_hz
    };
    (diff.fixed, diff.unreached) = old.into_iter().cloned().partition(is_reached);
    Ok(diff)
}

/// About how long a bot must be stuck for that to be an incident.
pub(crate) const SECONDS_TO_SHOW: f64 = 5.0;

impl Diff {
    pub fn all_before(&self) -> Vec<Incident> {
        [&self.fixed[..], &self.remain_before, &self.unreached].concat()
    }

    pub fn all_after(&self) -> Vec<Incident> {
        [&self.new[..], &self.remain].concat()
    }

    /// As `2 incidents are new, and 1 is fixed.`
    pub fn summary(&self) -> String {
        let lists = [(&self.new, "new"), (&self.fixed, "fixed"), (&self.remain, "in both runs")];
        let unreached = (&self.unreached, "too late for the later run to have had");
        let told = lists.into_iter().chain([unreached]).filter(|(list, _)| !list.is_empty());
        let parts = Vec::from_iter(told.enumerate().map(|(index, (list, what))| {
            let number = if index == 0 { count(list.len(), "incident") } else { list.len().to_string() };
            format!("{number} {} {what}", if list.len() == 1 { "is" } else { "are" })
        }));
        match parts.is_empty() {
            true => "No bot got stuck in either run.".into(),
            false => crate::spelling::list(parts) + ".",
        }
    }
}

/// How many seconds later play begins in `second` than in `first`. Loading seldom takes as long twice.
pub fn lag(first: &Reader, second: &Reader) -> Result<f64, Error> {
    let lead_in = |reader: &Reader| -> Result<f64, Error> {
        let first_time = reader.extent().map_or(0.0, |extent| extent.first_time);
        let in_play = reader.frames(..).find(|frame| frame.as_ref().map_or(true, |it| it.is_play()));
        Ok(in_play.transpose()?.map_or(0.0, |frame| frame.time - first_time))
    };
    Ok(lead_in(second)? - lead_in(first)?)
}

/// The bot of another run's frame that stands for this one. Ids may be dealt anew in each run, so a name that
/// only one bot has comes first.
pub fn twin<'a>(bot: &BotInfo, other: &'a Frame) -> Option<&'a Bot> {
    let by_id = other.bot(bot.id);
    if by_id.is_some_and(|it| it.info.name == bot.name) {
        return by_id;
    }
    let mut named = other.bots.iter().filter(|it| it.info.name == bot.name);
    named.next().filter(|_| named.next().is_none()).or(by_id)
}

fn is_at_one_place(a: &Incident, b: &Incident) -> bool {
    apart(a.position, b.position) <= HOTSPOT_RADIUS
}

fn length(reader: &Reader) -> f64 {
    reader.extent().map_or(0.0, |extent| extent.last_time - extent.first_time)
}

/// Why two runs may not be of one scenario.
pub fn mismatches(before: &Reader, after: &Reader) -> Vec<String> {
    let (old, new) = (before.header(), after.header());
    let mut warnings = Vec::new();
    if let Some((old, new)) = old.level.as_ref().zip(new.level.as_ref()).filter(|(old, new)| old != new) {
        warnings.push(format!("the runs are on different levels, {old} and {new}"));
    }
    if let Some((old, new)) = old.seed.zip(new.seed).filter(|(old, new)| old != new) {
        warnings.push(format!("the runs have different seeds, {old} and {new}, so they would differ anyway"));
    }
    let (old, new) = (length(before), length(after));
    if (old - new).abs() > SECONDS_TO_SHOW {
        warnings.push(format!("the earlier run lasts {} and the later one {}", clock(old), clock(new)));
    }
    warnings
}
