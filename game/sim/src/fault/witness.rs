//! The ground truth: when each bot got nowhere, and why, from the game's own state.
//!
//! It shares nothing with the diagnosis, which reads only the trace.

use std::ops::Range;

use botscope_trace::BotId;
use glam::Vec3;

use super::{Defect, Fault};
use crate::bot::{Bot, PILOTING};
use crate::clock::TICK_HZ;
use crate::rules::{Character, World};
use crate::space::{offset, within};

/// A span without progress is an episode from this many ticks.
const SHORTEST: u64 = 3 * TICK_HZ as u64;
/// The gain on its best distance from a goal that counts as progress, in metres.
const GAIN: f32 = 0.5;
/// A bot this many metres from its last progress is getting somewhere, whatever its goals.
const ESCAPE: f32 = 8.0;

/// A span in which a bot was alive, neither holding nor fighting, and got no nearer to any goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    pub bot: BotId,
    /// From the last progress to the next.
    pub frames: Range<u64>,
    /// Where it last made progress.
    pub position: Vec3,
    /// What the defect did to it; else a jam if other bots blocked it; else `None`.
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
    blocked_ticks: u64,
    is_planted: bool,
}

#[derive(Clone, Debug, Default)]
struct Watch {
    span: Span,
    /// Its latest goals, each with the least that has remained of a route to it.
    bests: [Option<(Vec3, f32)>; 4],
}

pub(crate) struct Witness {
    watches: Vec<(BotId, Watch)>,
    closed: Vec<Episode>,
}

impl Witness {
    pub fn new(world: &World) -> Self {
        let watches = world.characters.iter().map(|me| (me.slot.id(), Watch::default())).collect();
        Self { watches, closed: Vec::with_capacity(64) }
    }

    pub fn observe(&mut self, me: &Character, bot: &Bot, defect: Option<&Defect>, frame: u64) {
        let blocker = me.contacts.body.map(|(slot, _)| slot).or(bot.pilot.yields_to());
        let is_behind_victim = blocker.is_some_and(|slot| self.watches[slot.0].1.span.is_planted);
        let (id, watch) = &mut self.watches[me.slot.0];
        if watch.sees_progress(me, bot) {
            self.closed.extend(watch.span.episode(*id));
            watch.span = Span { start: frame, position: me.position(), ..Span::default() };
        }
        let span = &mut watch.span;
        span.end = frame + 1;
        span.effect = span.effect.or_else(|| defect?.effect_on(me, bot));
        span.blocked_ticks += u64::from(blocker.is_some());
        span.is_planted |= span.effect.is_some() || is_behind_victim;
    }

    pub fn episodes(&self) -> Vec<Episode> {
        let open = self.watches.iter().filter_map(|(id, watch)| watch.span.episode(*id));
        let mut episodes = Vec::from_iter(self.closed.iter().cloned().chain(open));
        episodes.sort_by_key(|episode| (episode.frames.start, episode.bot));
        episodes
    }
}

impl Watch {
    fn sees_progress(&mut self, me: &Character, bot: &Bot) -> bool {
        let (here, orders) = (me.position(), &bot.orders);
        let has_arrived = orders.goal().is_some_and(|goal| within(here, goal, PILOTING.arrive_radius));
        let is_busy = !me.is_alive() || orders.hold.is_some() || orders.target.is_some();
        if is_busy || has_arrived || offset(self.span.position, here).length() > ESCAPE {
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
    fn episode(&self, bot: BotId) -> Option<Episode> {
        let ticks = self.end - self.start;
        (ticks >= SHORTEST).then(|| Episode {
            bot,
            frames: self.start..self.end,
            position: self.position,
            cause: self.effect.or((self.blocked_ticks > ticks / 4).then_some(Fault::Jam)),
            planted: self.is_planted,
        })
    }
}
