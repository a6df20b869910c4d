//! The ground truth: when each bot got nowhere, and why, from the game's own state.
//!
//! It shares nothing with the diagnosis, which reads only the trace.

use std::ops::Range;

use botscope_trace::BotId;
use glam::Vec3;

use super::{Defect, Fault};
use crate::bot::{Bot, PILOTING, Riding};
use crate::clock::TICK_HZ;
use crate::rules::{Character, World};
use crate::space::{offset, within};

/// A span without progress is an episode from this many ticks.
const SHORTEST: u64 = 3 * TICK_HZ as u64;
/// The gain on its best distance from a goal that counts as progress, in metres.
const GAIN: f32 = 0.5;
/// A bot this many metres from its last progress is getting somewhere, whatever its goals.
const ESCAPE: f32 = 8.0;
/// Moving up fewer metres than this, as in a queue, and getting stuck again at once is no new episode.
const SHUFFLE: f32 = 4.0;
/// Waiting for a lift and riding it is getting somewhere, for this many ticks.
const LONGEST_RIDE: u32 = 10 * TICK_HZ;
/// Dying at the defect in this many lives in a row is a loop.
const LOOP_DEATHS: u32 = 3;

/// A span in which a bot got no nearer to any goal, and was not dead, holding or fighting for a good reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    pub bot: BotId,
    /// From the last progress to the next.
    pub frames: Range<u64>,
    /// Where it last made progress.
    pub position: Vec3,
    /// What the defect did to it. A bot that the defect hardly touched, and others blocked, is in a jam.
    pub cause: Option<Fault>,
    /// Whether the defect stopped it, or stopped a bot that blocked it.
    pub planted: bool,
}

/// One bot's time since it last made progress.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u64,
    end: u64,
    position: Vec3,
    effect: Option<Fault>,
    /// Ticks in which the defect was at work on it.
    affected_ticks: u64,
    /// Ticks in which only another bot stopped it.
    blocked_ticks: u64,
    is_planted: bool,
}

/// Lives in a row that the defect ended.
#[derive(Clone, Debug)]
struct Deaths {
    count: u32,
    /// From the first death to the last.
    frames: Range<u64>,
    position: Vec3,
}

#[derive(Clone, Debug, Default)]
struct Watch {
    span: Span,
    /// Its spans that were long enough to be episodes.
    stuck: Vec<Span>,
    /// Its latest goals, each with the least that has remained of a route to it.
    bests: [Option<(Vec3, f32)>; 4],
    /// Ticks since it came to a lift.
    riding_ticks: u32,
    is_dead: bool,
    deaths: Option<Deaths>,
    /// The runs of deaths that are over.
    past_deaths: Vec<Deaths>,
}

pub(crate) struct Witness {
    watches: Vec<(BotId, Watch)>,
}

impl Witness {
    pub fn new(world: &World) -> Self {
        let watches = world.characters.iter().map(|me| (me.slot.id(), Watch::default())).collect();
        Self { watches }
    }

    pub fn observe(&mut self, me: &Character, bot: &Bot, defect: Option<&Defect>, frame: u64) {
        let effect = defect.and_then(|defect| defect.effect_on(me, bot));
        let blocker = me.contacts.body.map(|(slot, _)| slot).or(bot.pilot.yields_to());
        let is_behind_victim = blocker.is_some_and(|slot| self.watches[slot.0].1.span.is_planted);
        let (_, watch) = &mut self.watches[me.slot.0];
        watch.count_deaths(me, bot, effect == Some(Fault::DeathLoop), frame);
        let effect = effect.filter(|&fault| fault != Fault::DeathLoop);
        // The game knows that such a bot's inching, fight, hold or wait is worth nothing.
        let is_sham = matches!(
            effect,
            Some(Fault::Creeping | Fault::FutileFight | Fault::EndlessHold | Fault::StuckOnLink)
        );
        watch.riding_ticks = if bot.pilot.riding == Riding::No { 0 } else { watch.riding_ticks + 1 };
        if !is_sham && watch.sees_progress(me, bot) {
            watch.span.add_to(&mut watch.stuck);
            watch.span = Span { start: frame, position: me.position(), ..Span::default() };
        }
        let span = &mut watch.span;
        span.end = frame + 1;
        span.effect = span.effect.or(effect);
        span.affected_ticks += u64::from(effect.is_some());
        span.blocked_ticks += u64::from(effect.is_none() && blocker.is_some());
        span.is_planted |= span.effect.is_some() || is_behind_victim;
    }

    pub fn episodes(&self) -> Vec<Episode> {
        let mut episodes = Vec::new();
        for (id, watch) in &self.watches {
            let mut stuck = watch.stuck.clone();
            watch.span.add_to(&mut stuck);
            episodes.extend(stuck.iter().map(|span| span.episode(*id)));
            let runs = watch.past_deaths.iter().chain(&watch.deaths);
            episodes.extend(runs.filter(|run| run.count >= LOOP_DEATHS).map(|run| Episode {
                bot: *id,
                frames: run.frames.clone(),
                position: run.position,
                cause: Some(Fault::DeathLoop),
                planted: true,
            }));
        }
        episodes.sort_by_key(|episode| (episode.frames.start, episode.bot));
        episodes
    }
}

impl Watch {
    /// A run ends when the bot dies otherwise, or gets to where it has something to do.
    fn count_deaths(&mut self, me: &Character, bot: &Bot, is_by_defect: bool, frame: u64) {
        let has_just_died = !me.is_alive() && !self.is_dead;
        self.is_dead = !me.is_alive();
        if has_just_died && is_by_defect {
            let run =
                self.deaths.get_or_insert(Deaths { count: 0, frames: frame..frame, position: me.position() });
            run.count += 1;
            run.frames.end = frame + 1;
        } else if has_just_died || bot.orders.hold.is_some() {
            self.past_deaths.extend(self.deaths.take());
        }
    }

    fn sees_progress(&mut self, me: &Character, bot: &Bot) -> bool {
        let (here, orders) = (me.position(), &bot.orders);
        let has_arrived = orders.goal().is_some_and(|goal| within(here, goal, PILOTING.arrive_radius));
        let is_busy = !me.is_alive() || orders.hold.is_some() || orders.target.is_some();
        let is_riding = (1..LONGEST_RIDE).contains(&self.riding_ticks);
        if is_busy || is_riding || has_arrived || offset(self.span.position, here).length() > ESCAPE {
            self.bests = Default::default();
            return true;
        }
        let Some((goal, remaining)) = orders.goal().zip(bot.navigator.remaining(here)) else { return false };
        match self.bests.iter_mut().flatten().find(|(known, _)| *known == goal) {
            Some((_, best)) if remaining < *best - GAIN => {
                *best = remaining;
                true
            }
            Some(_) => false,
            None => {
                self.bests.rotate_right(1);
                self.bests[0] = Some((goal, remaining));
                false
            }
        }
    }
}

impl Span {
    fn add_to(&self, stuck: &mut Vec<Self>) {
        if self.end - self.start < SHORTEST {
            return;
        }
        let goes_on = |last: &&mut Self| {
            self.start - last.end < SHORTEST && within(last.position, self.position, SHUFFLE)
        };
        let Some(last) = stuck.last_mut().filter(goes_on) else { return stuck.push(*self) };
        *last = Self {
            end: self.end,
            effect: last.effect.or(self.effect),
            affected_ticks: last.affected_ticks + self.affected_ticks,
            blocked_ticks: last.blocked_ticks + self.blocked_ticks,
            is_planted: last.is_planted || self.is_planted,
            ..*last
        };
    }

    fn episode(&self, bot: BotId) -> Episode {
        let ticks = self.end - self.start;
        let is_jam =
            self.affected_ticks < SHORTEST && self.blocked_ticks > self.affected_ticks.max(ticks / 4);
        Episode {
            bot,
            frames: self.start..self.end,
            position: self.position,
            cause: if is_jam { Some(Fault::Jam) } else { self.effect },
            planted: self.is_planted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queued(start: u64, x: f32) -> Span {
        Span { start, end: start + 600, position: Vec3::X * x, blocked_ticks: 400, ..Span::default() }
    }

    fn at_the_front(start: u64, x: f32, affected_ticks: u64) -> Span {
        Span { effect: Some(Fault::NavmeshMismatch), affected_ticks, ..queued(start, x) }
    }

    fn judged(spans: &[Span]) -> Vec<(Range<u64>, Fault)> {
        let mut stuck = Vec::new();
        spans.iter().for_each(|span| span.add_to(&mut stuck));
        stuck.iter().map(|span| span.episode(BotId(1))).map(|it| (it.frames, it.cause.unwrap())).collect()
    }

    #[test]
    fn a_bot_that_only_brushes_the_defect_is_in_a_jam() {
        assert_eq!(judged(&[at_the_front(0, 0.0, 20)]), [(0..600, Fault::Jam)]);
    }

    #[test]
    fn moving_up_a_queue_is_one_episode_and_getting_stuck_elsewhere_is_another() {
        let spans = [queued(0, 0.0), at_the_front(630, 1.0, 200), queued(1300, 9.0)];
        assert_eq!(judged(&spans), [(0..1230, Fault::NavmeshMismatch), (1300..1900, Fault::Jam)]);
    }
}
