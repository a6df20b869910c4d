//! What the bot stood on: the navmesh, something else, or nothing.

use botscope_trace::Field;
use glam::{Vec3, Vec3Swizzles};

use super::spell::Spell;
use crate::{
    level::Level,
    route::{self, Route},
    tuning::{
        body::SINKING_METRES_PER_SECOND,
        measure::{LEEWAY_RADII, OFF_MESH_RADII, PLACING_SECONDS},
    },
    watch::{Episode, Kind, Sample},
};

pub(crate) struct Footing<'a> {
    /// The fall that it was still in at the end, with no floor known to be below it.
    pub fall: Option<Fall<'a>>,
    /// In a death loop by falls, the last sample on the ground before the first of them.
    pub take_off: Option<&'a Sample>,
    /// Off the navmesh, in a way that keeps it from planning or from following its plan.
    pub lost: Spell<'a>,
    /// The first sample of that, and how it came about.
    pub leaving: Option<(&'a Sample, Leaving)>,
    /// The point of the header's navmesh that is nearest to where it was lost.
    pub nearest: Option<Vec3>,
}

pub(crate) struct Fall<'a> {
    pub onset: &'a Sample,
    /// Where it left the floor.
    pub edge: Vec3,
    /// The navmesh has a floor where it went down.
    pub is_through_navmesh: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leaving {
    Placed,
    Landed,
    Lifted,
    Pushed,
    Walked,
    /// It did not move: the navmesh did.
    Stood,
}

impl<'a> Footing<'a> {
    pub fn of(episode: &'a Episode, level: &Level) -> Self {
        let is_flagged = |sample: &Sample| sample.bot.state.on_navmesh == Field::Set(false);
        let (lost, onset) = if episode.last.bot.state.on_navmesh.is_unknown() {
            by_the_header(episode, level)
        } else {
            // A bot that is pressed against a wall is often just off the mesh, but it still has its plan.
            let has_plan = |sample: &Sample| sample.touch().is_some() && Route::of(&sample.bot).is_some();
            let lost = Spell::of(episode, |sample| is_flagged(sample) && !has_plan(sample));
            (lost, lost.first.map(|first| episode.onset(first, 0.0, is_flagged)))
        };
        Self {
            fall: fall(episode, level),
            take_off: take_off(episode),
            lost,
            leaving: onset.map(|onset| (onset, leaving(episode, onset))),
            nearest: lost.settled.and_then(|sample| level.nearest_on_navmesh(sample.pos())),
        }
    }
}

/// For a game that does not write `on_navmesh`. A navmesh may be partial or out of date, so a bot that
/// walked off it with a plan in hand is given the benefit of the doubt.
fn by_the_header<'a>(episode: &'a Episode, level: &Level) -> (Spell<'a>, Option<&'a Sample>) {
    let is_off = |sample: &Sample| {
        level.nearest_on_navmesh(sample.pos()).is_some_and(|nearest| {
            let away = nearest - sample.pos();
            away.xz().length() > OFF_MESH_RADII * sample.radius() || away.y.abs() > sample.bot.info.height()
        })
    };
    let stuck = episode.first();
    let has_errand = route::goal(&stuck.bot).is_some() && stuck.bot.state.link.get().is_none();
    if !has_errand || !is_off(stuck) || !is_off(&episode.last) {
        return (Spell::default(), None);
    }
    let mut earlier = episode.with_lead().rev().filter(|sample| sample.when.frame <= stuck.when.frame);
    let placed = earlier.find(|sample| sample.is_placed()).filter(|placed| is_off(placed));
    let never_left = episode.with_lead().next().filter(|first| first.is_still() && is_off(first));
    let cannot_plan = route::has_no_path(&stuck.bot).then_some(&*episode.samples[0]);
    match placed.or(never_left).or(cannot_plan) {
        Some(onset) => (Spell::of(episode, |_| true), Some(onset)),
        None => (Spell::default(), None),
    }
}

fn leaving(episode: &Episode, onset: &Sample) -> Leaving {
    let (rise, sinking) = (onset.step.y, SINKING_METRES_PER_SECOND * onset.dt);
    if episode.onset(onset, PLACING_SECONDS, Sample::is_placed).is_placed() {
        Leaving::Placed
    } else if rise < -sinking {
        Leaving::Landed
    } else if rise > onset.step.xz().length().max(sinking) {
        Leaving::Lifted
    } else if onset.since.bumped {
        Leaving::Pushed
    } else if onset.step == Vec3::ZERO {
        Leaving::Stood
    } else {
        Leaving::Walked
    }
}

fn take_off(episode: &Episode) -> Option<&Sample> {
    let first =
        episode.samples.first().filter(|first| episode.kind == Kind::Deaths && first.is_dropping())?;
    let is_aloft = |sample: &Sample| sample.bot.state.link.get().is_some() || is_sinking(sample);
    let on_foot = episode.lead.iter().rfind(|it| it.when.frame < first.when.frame && !is_aloft(it))?;
    Some(on_foot)
}

fn is_sinking(sample: &Sample) -> bool {
    sample.step.y < -SINKING_METRES_PER_SECOND * sample.dt
}

fn fall<'a>(episode: &'a Episode, level: &Level) -> Option<Fall<'a>> {
    let last = &episode.last;
    if !last.is_falling() || level.lowest_floor.is_some_and(|floor| last.pos().y >= floor) {
        return None;
    }
    let falling = episode.stuck().next_back().filter(|sample| sample.is_falling())?;
    let onset = episode.onset(falling, 0.0, is_sinking);
    let edge = onset.pos() - onset.step;
    // With no level to go by, only a fall to below wherever it has been is more than coming down again.
    let earlier = episode.with_lead().filter(|sample| sample.when.frame < onset.when.frame);
    let lowest = earlier.map(|sample| sample.pos().y).fold(edge.y, f32::min);
    if level.lowest_floor.is_none() && last.pos().y > lowest - last.bot.info.height() {
        return None;
    }
    let is_through_navmesh = level.nearest_on_navmesh(onset.pos()).is_some_and(|nearest| {
        let away = nearest - onset.pos();
        away.xz().length() <= LEEWAY_RADII * onset.radius() && away.y.abs() <= onset.bot.info.height()
    });
    Some(Fall { onset, edge, is_through_navmesh })
}
