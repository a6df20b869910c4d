//! What the bot ran into, and whether its plan did too.
//!
//! That is measured at first contact, because sliding then carries the bot away from its leg either way.

use glam::{Vec3, Vec3Swizzles};

use super::{
    spell::Spell,
    surfaces::{self, Passage},
};
use crate::{
    level::{Level, Solid},
    route::{self, Leg},
    tuning::{body::OPPOSING_COSINE, measure::*},
    watch::{Episode, Sample, Touch},
};

pub(crate) struct Obstacle<'a> {
    /// Stopped by something that is no bot. Bots in a jam are pushed against the walls too, but not head on.
    pub stopped: Spell<'a>,
    /// The part of that which is by something that is not the level either.
    pub by_object: Spell<'a>,
    pub is_ever_head_on: bool,
    /// The contact that the struggle began with.
    pub meeting: Option<Meeting<'a>>,
    /// A contact, however brief, with a wall that the geometry shows to be across its plan.
    pub across_plan: Option<Meeting<'a>>,
    /// Another bot had bumped it just before the meeting.
    pub jostled: Option<&'a Sample>,
    /// Each contact after which it backed off, and planned again for the same goal.
    pub rebuffs: Vec<&'a Sample>,
    /// The first sample of each separate struggle with an object.
    pub runs_at_object: Vec<&'a Sample>,
    /// The geometry has no wall just ahead. False if there is no geometry.
    pub is_way_clear: bool,
    /// For a trace with no contacts: where the geometry shows it to be up against a wall, from then on.
    pub inferred: Option<(Touch, Fit)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Meeting<'a> {
    pub touch: &'a Touch,
    pub fit: Fit,
}

/// How a contact lies to the bot's plan.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    /// This leg runs into the obstacle.
    Into(Leg),
    /// The bot was so many metres from a path that passes it.
    Astray(f32),
    /// It has a path whose points are not recorded.
    Unplotted,
    NoPath,
    /// The trace has no paths.
    Unrecorded,
}

impl<'a> Obstacle<'a> {
    pub fn of(episode: &'a Episode, level: &Level) -> Self {
        let solid = level.solid();
        let is_stopped =
            |it: &Sample| it.is_stopped_head_on() || (it.touch().is_some() && it.chain.is_none());
        let is_at_object = |sample: &Sample| sample.touch().is_some_and(Touch::is_dynamic);
        let stopped = Spell::of(episode, is_stopped);

        let first =
            stopped.first.map(|it| episode.onset(it, LAPSE_SECONDS, |sample| sample.touch().is_some()));
        let meeting = first.zip(stopped.settled).and_then(|(first, settled)| meeting(solid, first, settled));
        let mut glances = episode.stuck().filter(|sample| sample.is_stopped_head_on()).take(GLANCES);
        let is_just_before = |sample: &&Sample| {
            meeting.is_some_and(|it| {
                (0.0..=LAPSE_SECONDS).contains(&(it.touch.when.seconds - sample.when.seconds))
            })
        };
        let begins_run = |it: &&Sample| {
            is_at_object(it) && episode.onset(it, 0.0, is_at_object).when.frame == it.when.frame
        };
        Self {
            stopped,
            by_object: Spell::of(episode, |sample| is_stopped(sample) && is_at_object(sample)),
            is_ever_head_on: episode.stuck().any(Sample::is_stopped_head_on),
            meeting,
            across_plan: glances.find_map(|sample| plan_through(solid, sample)),
            jostled: episode.with_lead().filter(is_just_before).find(|sample| sample.since.bumped),
            rebuffs: rebuffs(episode),
            runs_at_object: episode.without_lead().filter(begins_run).collect(),
            is_way_clear: solid.is_some_and(|solid| surfaces::is_way_clear(solid, &episode.first().bot)),
            inferred: solid.and_then(|solid| inferred(solid, episode)),
        }
    }
}

fn inferred(solid: Solid, episode: &Episode) -> Option<(Touch, Fit)> {
    let touch = |sample: &Sample| {
        let normal = sample.bot.contacts.is_unknown().then(|| surfaces::wall_ahead(solid, &sample.bot))??;
        Some(Touch::with_wall(&sample.bot, normal, sample.when))
    };
    touch(&episode.last)?;
    let (first, touch) = episode.samples.iter().take(GLANCES).find_map(|it| Some((it, touch(it)?)))?;
    let fit = fit(Some(solid), first, &touch);
    Some((touch, fit))
}

fn meeting<'a>(solid: Option<Solid>, first: &'a Sample, settled: &'a Sample) -> Option<Meeting<'a>> {
    let touch = first.touch()?;
    let fit = fit(solid, first, touch);
    // In a crowd, a bot may first be shoved against the wall beside what its plan runs into.
    let is_held_by_another = settled.touch().is_some_and(|holder| holder.contact.kind != touch.contact.kind);
    let another = || plan_through(solid, settled);
    let instead = (!matches!(fit, Fit::Into(_)) && is_held_by_another).then(another).flatten();
    instead.or(Some(Meeting { touch, fit }))
}

fn fit(solid: Option<Solid>, sample: &Sample, touch: &Touch) -> Fit {
    let Some((current, path)) = &touch.plan else {
        return match &sample.bot {
            bot if bot.state.path.is_unknown() => Fit::Unrecorded,
            bot if route::has_no_path(bot) => Fit::NoPath,
            _ => Fit::Unplotted,
        };
    };
    let leeway = match solid.and_then(|solid| surfaces::passage(solid, &sample.bot, touch, path)) {
        Some(Passage::Through(leg)) => return Fit::Into(leg),
        // The leg may still pass too close to the wall for the body.
        Some(Passage::Past) => LEEWAY_RADII * sample.radius(),
        None => sample.radius(),
    };
    // Engines advance to the next waypoint early, so the bot may be on an earlier leg than it says.
    let leads_into_it = |leg: &Leg| {
        let normal = touch.contact.normal.and_then(|normal| Vec3::from(normal).xz().try_normalize());
        normal.is_none_or(|normal| -leg.direction().dot(normal) > OPPOSING_COSINE)
    };
    let is_on_this_floor =
        |leg: &Leg| (leg.nearest(touch.pos).y - touch.pos.y).abs() < sample.bot.info.height();
    let astray = |leg: &Leg| leg.distance(touch.pos);
    let legs = || route::legs(path).filter(is_on_this_floor);
    let candidates = [*current].into_iter().chain(legs().filter(leads_into_it));
    match candidates.min_by(|a, b| astray(a).total_cmp(&astray(b))) {
        Some(leg) if astray(&leg) <= leeway => Fit::Into(leg),
        _ => Fit::Astray(legs().map(|leg| astray(&leg)).fold(astray(current), f32::min)),
    }
}

fn plan_through<'a>(solid: Option<Solid>, sample: &'a Sample) -> Option<Meeting<'a>> {
    let touch = sample.touch()?;
    match surfaces::passage(solid?, &sample.bot, touch, &touch.plan.as_ref()?.1)? {
        Passage::Through(leg) => Some(Meeting { touch, fit: Fit::Into(leg) }),
        Passage::Past => None,
    }
}

fn rebuffs(episode: &Episode) -> Vec<&Sample> {
    let (mut rebuffs, mut met, mut has_backed_off) = (Vec::new(), None::<&Sample>, false);
    for sample in &episode.samples {
        met.take_if(|met| {
            let is_old = sample.when.seconds - met.when.seconds > BACK_OFF_SECONDS;
            is_old || route::goal(&met.bot) != route::goal(&sample.bot)
        });
        let way_on = met.and_then(|met| Some(met.touch()?.plan.as_ref()?.0.direction()));
        has_backed_off = way_on.is_some_and(|way_on| {
            has_backed_off || route::heading(&sample.bot).is_some_and(|it| it.dot(way_on) < BACKING_COSINE)
        });
        if has_backed_off && sample.since.plans > 0 {
            rebuffs.extend(met.take());
            has_backed_off = false;
        }
        if sample.touch().is_some() && !has_backed_off {
            met = Some(sample);
        }
    }
    rebuffs.dedup_by(|later, earlier| later.when.seconds - earlier.when.seconds < SAME_ATTEMPT_SECONDS);
    rebuffs
}
