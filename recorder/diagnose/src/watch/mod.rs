//! Watching one bot for episodes in which it gets nowhere. It knows no causes.
//!
//! A field is the game's claim, and motion is the fact. So a `target` excuses a bot while hits, damage or
//! manoeuvre bear it out, and a `hold` or a `link` is timed, to be held against the trace's norms.

mod blockers;
mod body;
mod bounds;
mod deaths;
mod dithering;
mod endings;
mod episode;
mod fight;
mod goals;
mod ground;
mod holds;
mod intent;
mod lean;
mod life;
mod neighbours;
mod now;
mod passes;
mod progress;
mod props;
mod sample;
mod seen;
mod stall;
mod tally;
mod touch;
mod trouble;
mod waiting;

use std::sync::Arc;

pub(crate) use blockers::{Chain, End, chain};
use botscope_trace::{Bot, Event, weigh_fields};
pub(crate) use bounds::Bounds;
use deaths::Deaths;
pub(crate) use episode::{Ending, Episode, Kind};
pub(crate) use fight::is_shot_short;
use glam::Vec3;
use holds::Holds;
use life::Life;
pub(crate) use neighbours::Neighbours;
pub(crate) use now::Now;
pub(crate) use props::Movers;
pub(crate) use sample::{FoeState, Sample, Wait};
pub(crate) use seen::{Seen, Stop};
pub(crate) use touch::Touch;

use crate::{Settings, tuning::watch::BLAME_SECONDS};

#[derive(Debug, Default)]
pub(crate) struct Watch {
    /// `None` while it is dead, or has no position.
    life: Option<Life>,
    holds: Holds,
    deaths: Deaths,
    /// The time in which it has had no position.
    nowhere: Option<Episode>,
    /// The play time at which another bot last hit it, or it reached a goal: either explains a death.
    explained: Option<f64>,
    /// The game has reported its death in this frame, with whether it names a killer.
    reported_death: Option<bool>,
}

weigh_fields! { Watch { life, holds, deaths, nowhere } }

impl Watch {
    /// Takes in an event that names this bot, before the frame that has it.
    pub fn hear(&mut self, event: &Event, bot: &Bot, now: &Now) {
        let is_subject = event.bot == Some(bot.id);
        if &*event.kind == "death" && is_subject {
            self.reported_death = Some(event.other.is_some());
        }
        if &*event.kind == "hit" && !is_subject {
            self.explained = Some(now.played);
        }
        let Some(Life { since, body, .. }) = &mut self.life else { return };
        match &*event.kind {
            "hit" if is_subject || event.bot == bot.state.target.value() => since.hits += 1,
            "shot" if is_subject => {
                since.shots += 1;
                since.shot_to = event.to.map(Vec3::from).filter(|to| to.is_finite());
            }
            "teleport" | "spawn" if is_subject => body.is_teleported = true,
            "hit" | "shot" | "death" | "bookmark" => {}
            _ => since.deeds += u32::from(is_subject),
        }
    }

    /// Takes in a frame, and says whether a sample is due.
    pub fn observe(&mut self, bot: &Bot, now: &Now, seen: &mut Seen) -> bool {
        let reported_death = self.reported_death.take();
        if reported_death.is_some() || !bot.state.is_alive() {
            self.die(reported_death, now, seen);
            return false;
        }
        if !bot.sampled {
            return false;
        }
        if !Vec3::from(bot.pos).is_finite() {
            self.follow_nowhere(bot, now, seen);
            return false;
        }
        self.close_nowhere(Ending::MovedOn, Some(now), seen);
        self.life.get_or_insert_with(|| Life::begin(now)).observe(bot, now)
    }

    /// Whether it is worth finding out who is in its way.
    pub fn is_stalling(&self) -> bool {
        self.life.as_ref().is_some_and(Life::is_stalling)
    }

    /// One that is busy with something brief, as at a counter, is as good as moving for those behind it.
    pub fn is_getting_somewhere(&self, settings: &Settings) -> bool {
        self.life.as_ref().is_some_and(Life::is_getting_somewhere) || self.holds.is_brief(settings)
    }

    /// Takes the sample that is due, and returns it.
    pub fn sample(&mut self, bot: &Bot, chain: Option<Chain>, now: &Now, seen: &mut Seen) -> Option<&Sample> {
        let life = self.life.as_mut()?;
        if life.since.has_jumped {
            // A bot that the game pulls free of a wall has the wall as its trouble.
            // One that it takes from its goal has done its lap.
            let is_setback = |last: &Sample| {
                last.is_dropping() || (!life.is_stuck() && last.has_errands() && !last.is_about_to_arrive())
            };
            if life.newest().is_some_and(is_setback) {
                self.deaths.add(life, Some(bot.pos.into()), now, seen);
            }
            life.close(Ending::Teleported, seen);
            life.begin_again(now);
        }
        let sample = life.look(bot, chain, now);
        if sample.since.arrived.is_some() {
            self.explained = Some(now.played);
            if self.deaths.was_put_back() {
                self.deaths.close(Ending::Arrived, seen);
            }
        }
        self.holds.follow(&sample, bot, life.appeared, now.settings, seen);
        life.step(sample, now, seen);
        life.newest()
    }

    /// The episodes that are still going on.
    pub fn open(&self, settings: &Settings) -> impl Iterator<Item = &Episode> {
        let stall = self.life.as_ref().and_then(Life::open);
        [stall, self.holds.open(settings), self.deaths.open(), self.nowhere.as_ref()].into_iter().flatten()
    }

    /// Gives memory back.
    pub fn keep_at_most(&mut self, samples: usize) {
        self.life.iter_mut().for_each(|life| life.keep_at_most(samples));
        self.deaths.keep_at_most(samples);
    }

    /// Closes the episodes of a bot that can no longer be watched.
    pub fn close(mut self, ending: Ending, settings: &Settings, seen: &mut Seen) {
        self.end_life(ending.clone(), settings, seen);
        self.close_nowhere(ending.clone(), None, seen);
        self.deaths.close(ending, seen);
    }

    fn end_life(&mut self, ending: Ending, settings: &Settings, seen: &mut Seen) -> Option<Life> {
        self.life.as_mut()?.close(ending.clone(), seen);
        self.holds.close(ending, settings, seen);
        self.life.take()
    }

    /// `has_killer` is known if the game reported the death.
    fn die(&mut self, has_killer: Option<bool>, now: &Now, seen: &mut Seen) {
        self.close_nowhere(Ending::Died, None, seen);
        let Some(life) = self.end_life(Ending::Died, now.settings, seen) else { return };
        let Some(last) = life.newest() else { return };
        let is_explained = self.explained.take().is_some_and(|then| now.played - then <= BLAME_SECONDS);
        let is_by_level = match has_killer {
            Some(true) => false,
            Some(false) if now.fields.has_killers => true,
            // Where killers go unnamed, only a bot that was known to be in no fight is safe to count.
            _ => last.is_dropping() || (!is_explained && last.bot.state.target.is_empty()),
        };
        if is_by_level {
            self.deaths.add(&life, None, now, seen);
        } else {
            self.deaths.close(Ending::MovedOn, seen);
        }
    }

    fn follow_nowhere(&mut self, bot: &Bot, now: &Now, seen: &mut Seen) {
        if bot.info.human {
            return;
        }
        let life = self.end_life(Ending::Vanished, now.settings, seen);
        let episode = self.nowhere.get_or_insert_with(|| {
            let appeared = life.as_ref().map_or(now.when.seconds, |life| life.appeared);
            let mut life = life.unwrap_or_default();
            let before = life.newest().cloned().map(Arc::new);
            let mut placed = bot.clone();
            placed.pos = life.body.position().unwrap_or_default().into();
            let first = life.look(&placed, None, now);
            let mut episode = Episode::new(Kind::Nowhere { position: bot.pos }, Arc::new(first), appeared);
            episode.lead.extend(before);
            episode
        });
        let last = Arc::make_mut(&mut episode.last);
        (last.when, last.played, episode.ending) = (now.when, now.played, None);
    }

    /// A position that comes and goes is one episode, so given `now` this waits for a relapse.
    fn close_nowhere(&mut self, ending: Ending, now: Option<&Now>, seen: &mut Seen) {
        let Some(episode) = &mut self.nowhere else { return };
        episode.ending.get_or_insert(ending);
        if now.is_none_or(|now| now.played - episode.last.played > f64::from(now.settings.relapse_seconds)) {
            seen.episodes.extend(self.nowhere.take());
        }
    }
}
