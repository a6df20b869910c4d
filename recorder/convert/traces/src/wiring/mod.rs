//! The mistakes that most first traces have, each told with its fix.
//!
//! A check speaks only of what holds for most of the trace, since a bot that is stuck, falling or
//! teleported is what a sound trace is there to show.

mod level;
mod motion;

use std::sync::Arc;

use botscope_trace::{Bot, Coordinates, Frame, Header, Prop, PropShape};
use glam::Vec3;

/// Between this many samples and half as many are kept, spread over the whole trace.
const MOST_SAMPLES: usize = 4096;
const SAMPLES_IN_A_FRAME: usize = 64;

/// The share of samples that counts as most.
const MOSTLY: f32 = 0.8;

pub(crate) struct Wiring {
    /// What the input is in.
    game: Coordinates,
    samples: Vec<Sample>,
    /// Seconds for each frame number, between the frames that were sampled and those before them.
    tick_seconds: Vec<f32>,
    previous: Option<Arc<Frame>>,
    frames: u64,
    /// One frame in this many is sampled.
    stride: u64,
}

/// A living bot at one moment.
struct Sample {
    pos: Vec3,
    height: f32,
    /// The velocity that its positions show.
    moved: Option<Vec3>,
    /// The same, less the motion of the prop that it stands on.
    walked: Option<Vec3>,
    is_on_prop: bool,
    /// It is on a ladder, a lift or the like.
    is_on_link: bool,
    vel: Option<Vec3>,
    yaw: Option<f32>,
    pitch: Option<f32>,
}

impl Wiring {
    pub fn new(game: Coordinates) -> Self {
        Self { game, samples: Vec::new(), tick_seconds: Vec::new(), previous: None, frames: 0, stride: 1 }
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn add(&mut self, frame: &Arc<Frame>) {
        let previous = self.previous.replace(frame.clone()).filter(|_| frame.gap.is_none());
        self.frames += 1;
        if !self.frames.is_multiple_of(self.stride) || !frame.is_play() {
            return;
        }
        let is_usable = |bot: &&Bot| bot.sampled && bot.state.is_alive() && Vec3::from(bot.pos).is_finite();
        let seconds = previous.as_ref().map(|previous| (frame.time - previous.time) as f32);
        let ticks = previous.as_ref().map(|previous| (frame.number.0 - previous.number.0) as f32);
        self.tick_seconds.extend(seconds.zip(ticks).map(|(seconds, ticks)| seconds / ticks));
        for bot in frame.bots.iter().filter(is_usable).take(SAMPLES_IN_A_FRAME) {
            let before = previous.as_ref().and_then(|previous| previous.bot(bot.id)).filter(is_usable);
            let deck = frame.props.iter().find(|prop| stands_on(bot, prop));
            let carried = || {
                let deck_before =
                    previous.as_ref()?.props.iter().find(|it| Some(it.id) == deck.map(|it| it.id))?;
                Some(deck?.to_world(deck_before.to_local(before?.pos)))
            };
            let velocity_from = |from: Option<[f32; 3]>| {
                Some((Vec3::from(bot.pos) - Vec3::from(from?)) / seconds?).filter(|it| it.is_finite())
            };
            self.samples.push(Sample {
                pos: bot.pos.into(),
                height: bot.info.height(),
                moved: velocity_from(before.map(|before| before.pos)),
                walked: velocity_from(carried().or(before.map(|before| before.pos))),
                is_on_prop: deck.is_some(),
                is_on_link: bot.state.link.get().is_some(),
                vel: bot.vel.value().map(Vec3::from),
                yaw: bot.yaw.value(),
                pitch: bot.pitch.value(),
            });
        }
        if self.samples.len().max(self.tick_seconds.len()) > MOST_SAMPLES {
            halve(&mut self.samples);
            halve(&mut self.tick_seconds);
            self.stride *= 2;
        }
    }

    /// One fault often shows as several, so a check that follows from an earlier one is left out.
    pub fn warnings(&self, header: &Header) -> Vec<String> {
        let (samples, game) = (&self.samples[..], &self.game);
        let too_far = motion::too_far(samples, game);
        let pace =
            motion::absurd_rate(&self.tick_seconds, header).or_else(|| motion::wrong_speed(samples, game));
        let velocity = motion::wrong_velocity(samples).filter(|_| too_far.is_none() && pace.is_none());
        let has_level = header.geometry.is_some() || header.navmesh.is_some();
        let findings = [
            too_far,
            pace,
            velocity,
            motion::wrong_angles(samples, game),
            if has_level { level::misfit(samples, header, game) } else { motion::wrong_up(samples, game) },
            self.previous.as_deref().and_then(shapeless_prop),
        ];
        findings.into_iter().flatten().collect()
    }
}

/// Whether a bot is in a prop or just above it, and not beside it.
fn stands_on(bot: &Bot, prop: &Prop) -> bool {
    let ([x, y, z], reach) = (bot.pos, 0.6 * bot.info.height());
    let gap = prop.distance(bot.pos);
    gap == 0.0 || (gap <= reach && prop.distance([x, y + reach, z]) > gap + reach / 2.0)
}

/// One that was never introduced has a made-up name and shape.
fn shapeless_prop(frame: &Frame) -> Option<String> {
    let unlisted = PropShape::Box([1.0; 3]);
    let prop = frame
        .props
        .iter()
        .find(|it| it.info.shape == unlisted && *it.info.name == format!("prop-{}", it.id))?;
    Some(format!(
        "prop {} has no \"shape\", so it is a box of 1 m; give it one in the header's \"props\"",
        prop.id
    ))
}

/// Keeps one half, in runs, since keeping every second sample would keep every second bot.
fn halve<T>(items: &mut Vec<T>) {
    let mut index = 0;
    items.retain(|_| {
        index += 1;
        index / SAMPLES_IN_A_FRAME % 2 == 1
    });
}

/// The value that this share of the values is below.
fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values.get((values.len().checked_sub(1)? as f32 * share).round() as usize).copied()
}

/// The share of these that are true, or 0 if there are none.
fn share(flags: impl IntoIterator<Item = bool>) -> f32 {
    let flags = Vec::from_iter(flags);
    flags.iter().filter(|flag| **flag).count() as f32 / flags.len().max(1) as f32
}
