//! Following, frame by frame, what a bot's body does: walking, jumping in position, or being carried.

use botscope_trace::{Bot, Frame, Prop, Text, weigh_fields};
use glam::Vec3;

use super::{
    now::Now,
    sample::{Sample, Since},
};
use crate::{
    route,
    tuning::{body::STILL_SHARE, watch::*},
};

#[derive(Debug, Default)]
pub(super) struct Body {
    /// Where it was in the frame before, and the play time of that.
    last: Option<(Vec3, f64)>,
    velocity: Vec3,
    /// The fastest that it has gone from one sample to the next.
    top_speed: f32,
    /// The moving prop that it stood on at the last sample.
    deck: Option<Prop>,
    /// How far it has been carried in all.
    pub drift: Vec3,
    /// The game has said that it was teleported.
    pub is_teleported: bool,
}

weigh_fields! { Body { deck } }

/// A bot's movement between two samples.
pub(super) struct Move {
    pub step: Vec3,
    pub is_carried: bool,
    pub pace: f32,
}

impl Body {
    pub fn follow(&mut self, bot: &Bot, played: f64, tick_hz: f64, since: &mut Since) {
        let pos = Vec3::from(bot.pos);
        let is_teleported = std::mem::take(&mut self.is_teleported);
        let Some((from, then)) = self.last.replace((pos, played)) else { return };
        let (step, dt) = (pos - from, (played - then) as f32);
        let before = std::mem::replace(&mut self.velocity, if dt > 0.0 { step / dt } else { Vec3::ZERO });

        let length = step.length();
        let recorded_speed = route::recorded_speed(bot).unwrap_or(0.0);
        let could_go = self.pace(bot).max(before.length()).max(recorded_speed) * dt;
        let is_too_far = length > f32::max(JUMP_RADII * route::radius(bot), JUMP_SPEEDUP * could_go);
        // A unit in a game of turns may make its whole move in one frame.
        let is_towards = |goal: Vec3| goal.distance(from) - goal.distance(pos) > GAIN_SHARE * length;
        let is_a_move = || before == Vec3::ZERO && route::destination(bot).is_some_and(is_towards);
        if is_teleported || (is_too_far && !is_a_move()) {
            since.has_jumped = true;
            return;
        }
        since.travelled += length;
        since.reversals += u32::from(step.dot(before) < 0.0);
        // A trace that skips ticks shows the length of one only by the velocity.
        let ticks = (f64::from(dt) * tick_hz).max(1.0) as f32;
        since.longest_tick = since.longest_tick.max(length / ticks).max(recorded_speed / tick_hz as f32);
    }

    /// Where it was last seen.
    pub fn position(&self) -> Option<Vec3> {
        self.last.map(|(pos, _)| pos)
    }

    pub fn deck_name(&self) -> Option<Text> {
        self.deck.as_ref().map(|deck| deck.info.name.clone())
    }

    fn pace(&self, bot: &Bot) -> f32 {
        let wanted = route::wanted_speed(bot).unwrap_or(0.0);
        bot.info.speed.filter(|speed| speed.is_finite()).unwrap_or(self.top_speed).max(wanted)
    }

    /// Its movement in the `dt` seconds since the sample `before`.
    pub fn moved(&mut self, bot: &Bot, now: &Now, before: Option<&Sample>, since: &Since, dt: f32) -> Move {
        let deck = std::mem::replace(&mut self.deck, now.movers.under(bot).cloned());
        let Some(before) = before.filter(|_| dt > 0.0) else {
            return Move { step: Vec3::ZERO, is_carried: false, pace: self.pace(bot) };
        };
        let moved = Vec3::from(bot.pos) - before.pos();
        let is_free = since.touch.is_none() && !since.bumped;
        let carried = match deck.zip(self.deck.as_ref()).filter(|(then, now)| then.id == now.id) {
            Some((then, now)) => carried_by(&then, now, bot, before),
            None => self.carried(bot, now.frame, before, moved, dt).filter(|_| is_free),
        };
        let step = moved - carried.unwrap_or(Vec3::ZERO);
        self.drift += moved - step;
        self.top_speed = self.top_speed.max(step.with_y(0.0).length() / dt);
        Move { step, is_carried: carried.is_some(), pace: self.pace(bot) }
    }

    /// How far a deck that is no prop has carried it. A goal on a deck moves with the deck, so the goal's
    /// step is the deck's if that explains the bot's movement and its own wish does not.
    fn carried(&self, bot: &Bot, frame: &Frame, before: &Sample, moved: Vec3, dt: f32) -> Option<Vec3> {
        let goal = route::goal(bot)?;
        let deck = goal - route::goal(&before.bot)?;
        if deck == Vec3::ZERO || deck.length() > JUMP_RADII * route::radius(bot) {
            return None;
        }
        let wish = route::wish(bot);
        let way =
            wish.or_else(|| bot.want.is_unknown().then(|| goal - Vec3::from(bot.pos)))?.try_normalize()?;
        let follows_way = |step: Vec3| step.dot(way) > FOLLOWS_WISH_COSINE * step.length();
        let own = moved - deck;

        let rests = own.length() < RESTING_SHARE * deck.length();
        if rests {
            let outruns_wish = wish.is_some_and(|wish| moved.length() > OUTRUNS_WISH * wish.length() * dt);
            // An escort keeps beside its leader by its own legs.
            let is_leader = |other: &Bot| goal.distance(other.pos.into()) <= route::radius(other);
            let is_escort = || wish.is_none() && frame.bots.iter().any(is_leader);
            return ((!follows_way(moved) || outruns_wish) && !is_escort()).then_some(deck);
        }
        let walks = follows_way(own) && own.length() > STILL_SHARE * self.pace(bot) * dt;
        let is_a_chase = follows_way(moved) && moved.length() >= own.length();
        (walks && !is_a_chase).then_some(deck)
    }
}

/// How far a prop has carried a bot whose business is on that prop. One whose goal is ashore, or that
/// has none, is a passenger, and the ride is its progress.
fn carried_by(then: &Prop, now: &Prop, bot: &Bot, before: &Sample) -> Option<Vec3> {
    let shift = |point: Vec3| Vec3::from(now.to_world(then.to_local(point.into()))) - point;
    let is_aboard = match route::goal(&before.bot).zip(route::goal(bot)) {
        Some((old, new)) => (new - old).distance(shift(old)) < ABOARD_SHARE * shift(old).length(),
        None => route::wish(bot).is_some(),
    };
    is_aboard.then(|| shift(before.pos()))
}
