//! Watching one bot for episodes in which it gets nowhere. Naming their cause is left to `causes`.

mod dithering;
mod excuse;
mod goals;
mod ground;
mod intent;
mod passes;
mod progress;
mod sample;
mod stall;

use botscope_trace::{Bot, Frame};
use excuse::Excuse;
use glam::Vec3;
use intent::Intent;
use progress::{Advance, Progress};
use sample::Since;
pub(crate) use sample::{Sample, Touch, Wait, extent};
use stall::Stall;

use crate::{
    Settings,
    blockers::Chain,
    episode::{Ending, Episode},
    incident::When,
    route,
};

/// Samples are at least this many seconds apart, which every tick rate from 10 Hz up can meet.
const SAMPLE_SECONDS: f64 = 0.095;

/// A longer silence about a bot counts as this many seconds.
const LONGEST_DT: f64 = 2.0;

/// An excuse or a stall that is shorter than this many seconds is a flicker.
const FLICKER_SECONDS: f32 = 2.0;

/// Seconds of falling below the level after which a bot has left it.
const VOID_SECONDS: f32 = 1.0;

/// What every watch is told of the frame.
pub(crate) struct Now<'a> {
    pub frame: &'a Frame,
    pub when: When,
    /// Seconds of play so far, without pauses and gaps.
    pub played: f64,
    /// The height of the level's lowest point, if the trace has a level.
    pub lowest_floor: Option<f32>,
    pub settings: &'a Settings,
}

#[derive(Debug, Default)]
pub(crate) struct Watch {
    intent: Intent,
    progress: Progress,
    stall: Stall,
    since: Since,
    /// The play time of the newest sample.
    sampled: Option<f64>,
    /// For how many seconds it has had an excuse without a break.
    excused_seconds: f32,
    /// For how many seconds it has queued since its last progress.
    queued_seconds: f32,
    /// An episode stays open for a while after the bot gets going, in case it relapses.
    open: Option<Episode>,
}

impl Watch {
    /// Takes in a frame, and says whether a sample is due.
    pub fn observe(&mut self, bot: &Bot, now: &Now) -> bool {
        self.intent.follow(bot, now.when, &mut self.progress.goals, &mut self.since);
        if let Some(contacts) = bot.contacts.get() {
            self.since.bumped |= contacts.iter().any(|contact| &*contact.kind == "bot");
            self.since.touch = self.since.touch.take().or_else(|| Touch::of(bot, now.when));
        }
        self.sampled.is_none_or(|sampled| now.played - sampled >= SAMPLE_SECONDS)
    }

    pub fn teleported(&mut self) {
        self.since.teleported = true;
    }

    /// Whether it is worth finding out who is in its way.
    pub fn is_stalling(&self) -> bool {
        self.stall.seconds > 0.5 || self.excused_seconds > 0.0 || self.open.is_some()
    }

    /// Being jostled in a queue does not count, or the bots of a crowd would excuse each other.
    pub fn is_getting_somewhere(&self) -> bool {
        (self.stall.seconds + self.queued_seconds).max(self.progress.still_seconds) < FLICKER_SECONDS
    }

    pub fn open_episode(&self) -> Option<&Episode> {
        self.open.as_ref()
    }

    /// Closes the open episode of a bot that can no longer be watched.
    pub fn close(&mut self, ending: Ending) -> Option<Episode> {
        self.open.take().map(|mut episode| {
            episode.ending.get_or_insert(ending);
            episode
        })
    }

    /// Takes a sample, and returns the episode that is over, if one is.
    pub fn sample(&mut self, bot: &Bot, chain: Option<Chain>, now: &Now) -> Option<Episode> {
        let mut sample = self.look(bot, chain, now);
        let is_void = now.lowest_floor.is_some_and(|floor| bot.pos[1] < floor - bot.info.height());
        let is_lost = sample.is_falling() && (is_void || now.lowest_floor.is_none());
        let excuse = Excuse::of(&sample, now.frame).filter(|_| !is_lost);
        sample.excused = excuse.is_some() || bot.info.human;
        self.excused_seconds = if sample.excused { self.excused_seconds + sample.dt } else { 0.0 };

        let advance = if is_lost { Advance::None } else { self.progress.judge(&sample, now.settings) };
        let ended_wait = self.open.as_ref().and_then(|episode| episode.wait_ended_by(&sample));
        let ending = match excuse {
            _ if sample.since.teleported => Some(Ending::Teleported),
            _ if sample.since.arrived => Some(Ending::Arrived),
            _ if advance == Advance::Progress => Some(Ending::moved_on(bot, self.open.as_ref())),
            _ if self.excused_seconds < FLICKER_SECONDS => ended_wait.map(Ending::Waited),
            Some(Excuse::Hold) => bot.state.hold.get().cloned().map(Ending::Held),
            Some(Excuse::Fight) => Some(Ending::Fought),
            Some(Excuse::Queue) | None => Some(Ending::MovedOn),
        };
        let is_final = matches!(ending, Some(Ending::Teleported | Ending::Arrived));
        let is_queueing = matches!(excuse, Some(Excuse::Queue)) && !is_final && advance != Advance::Progress;
        if is_queueing {
            self.queued_seconds += sample.dt;
        } else if ending.is_some() {
            self.queued_seconds = 0.0;
        }
        if is_final || (self.excused_seconds >= FLICKER_SECONDS && !matches!(excuse, Some(Excuse::Queue))) {
            self.progress.forget();
        }
        let has_just_begun = self.stall.seconds == 0.0 && sample.excused;
        // The pause between errands does not count against the next one.
        let sets_out = self.open.is_none() && intent::destination(bot).is_some() && self.stall.is_idle();
        let patience = if is_lost && is_void { VOID_SECONDS } else { patience(bot, now.settings) };
        self.stall.push(sample, patience);

        if is_queueing && self.open.is_none() {
            // Should the queue turn out to be a jam, it began at the last progress.
            if ending.is_some() {
                self.stall.relax();
            }
        } else if let Some(ending) = ending {
            self.stall.restart();
            if let Some(episode) = &mut self.open {
                episode.ending.get_or_insert(ending);
            }
        } else if has_just_begun || sets_out {
            self.stall.restart();
        } else if advance == Advance::Drift {
            self.stall.relax();
        }
        self.update_episode(is_final, now)
    }

    fn look(&mut self, bot: &Bot, chain: Option<Chain>, now: &Now) -> Sample {
        let before = self.sampled.replace(now.played).unwrap_or(now.played);
        let from = self.stall.newest().filter(|_| !self.since.teleported).map(Sample::pos);
        Sample {
            when: now.when,
            bot: bot.clone(),
            dt: (now.played - before).min(LONGEST_DT) as f32,
            step: from.map_or(Vec3::ZERO, |from| Vec3::from(bot.pos) - from),
            since: std::mem::take(&mut self.since),
            chain,
            excused: false,
            sent_by: self.intent.sent_by.clone(),
        }
    }

    fn update_episode(&mut self, is_final: bool, now: &Now) -> Option<Episode> {
        let newest = self.stall.newest()?;
        let Some(episode) = &mut self.open else {
            if self.stall.is_stuck(now.settings) {
                self.open = Some(Episode::new(self.stall.lead(), self.stall.samples(), now.played));
            }
            return None;
        };
        let is_unbroken = episode.ending.is_none();
        let reach = 0.5 * now.settings.confined_radii * route::radius(&newest.bot);
        let is_relapse = self.stall.seconds >= FLICKER_SECONDS
            && episode.passes_within(reach, newest.pos())
            && episode.wait.is_none_or(|wait| newest.wait() == Some(wait));
        if (is_unbroken && self.stall.seconds > 0.0 || is_relapse) && !newest.excused {
            episode.extend(self.stall.samples(), now.played);
        }
        let is_over = now.played - episode.played_to > f64::from(now.settings.relapse_seconds);
        if is_final || is_over { self.close(Ending::MovedOn) } else { None }
    }
}

/// For how many seconds a bot in this state may get nowhere.
fn patience(bot: &Bot, settings: &Settings) -> f32 {
    if bot.state.link.get().is_some() {
        settings.link_seconds
    } else if intent::destination(bot).or(route::next_point(bot)).is_some()
        || route::wanted_speed(bot).is_some()
    {
        settings.stuck_seconds
    } else if bot.state.goal.is_unknown() {
        settings.unclear_seconds
    } else {
        settings.idle_seconds
    }
}
