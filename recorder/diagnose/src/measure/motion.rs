//! What the body did.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::spell::median;
use crate::{
    route,
    tuning::{
        judge::JITTER_PER_SECOND,
        measure::{DROP_HEIGHTS, EVERY_TICK_SHARE, PATCH_SHARE, STEADY_SAMPLES},
    },
    watch::{Bounds, Episode, Sample},
};

pub(crate) struct Motion<'a> {
    /// The time that the other numbers are of.
    pub seconds: f32,
    /// It keeps covering ground, as opposed to standing, creeping or shaking.
    pub is_moving: bool,
    /// Metres from frame to frame.
    pub travelled: f32,
    /// Metres from the first sample to the last.
    pub net: f32,
    /// The metres that it gains in a typical second,
    /// which leaves out braking at the start and bolting at the end.
    pub steady_speed: f32,
    /// How far apart its farthest two places are, in metres, and the upward part of that.
    pub extent: f32,
    pub height: f32,
    /// How wide the patch is that it kept to for most of the time, which leaves out the way there.
    pub patch: f32,
    /// The share of the time in which it asked to move, and the typical speed of that if it ever did.
    pub wish_share: f32,
    pub wanted_speed: Option<f32>,
    /// Its top speed.
    pub pace: f32,
    pub carried_share: f32,
    /// The share of the time in which it asked for a crawl, and made it.
    pub crawling_share: f32,
    /// How often a second it turned right round from one frame to the next.
    pub reversals_per_second: f32,
    /// It turns round so often that the ticks which the trace skips may hide more of its movement.
    /// `travelled`, `reversals_per_second` and `longest_tick` are then only the least that they can be.
    pub is_undercounted: bool,
    /// The most metres in one tick.
    pub longest_tick: f32,
    /// How often its heading swung all the way round, net.
    pub circles: f32,
    /// The top of each climb that it fell back from.
    pub peaks: Vec<&'a Sample>,
}

impl<'a> Motion<'a> {
    pub fn of(episode: &'a Episode, tick_hz: f32, skips_ticks: bool) -> Self {
        let bounds = Bounds::of(episode.stuck());
        let travelled = |it: &Sample| if it.is_carried { it.step.length() } else { it.since.travelled };
        let wishes = Vec::from_iter(episode.stuck().filter_map(|sample| route::wanted_speed(&sample.bot)));
        let reversals_per_second = episode.per_second(|sample| sample.since.reversals as f32);
        let is_seen_on_every_tick = !skips_ticks || reversals_per_second >= EVERY_TICK_SHARE * tick_hz;
        Self {
            seconds: episode.judged_seconds(),
            is_moving: episode.is_moving(),
            travelled: episode.stuck().map(travelled).sum(),
            net: net(episode.stuck()),
            steady_speed: steady_speed(episode),
            extent: bounds.extent(),
            patch: patch(episode),
            height: bounds.height(),
            wish_share: episode.share(|sample| route::wish(&sample.bot).is_some()),
            wanted_speed: (!wishes.is_empty()).then(|| median(wishes)),
            pace: episode.last.pace,
            carried_share: episode.share(|sample| sample.is_carried),
            crawling_share: episode.share(Sample::is_crawling),
            reversals_per_second,
            is_undercounted: reversals_per_second >= JITTER_PER_SECOND && !is_seen_on_every_tick,
            longest_tick: episode.mean(|sample| sample.since.longest_tick),
            circles: circles(episode),
            peaks: peaks(episode),
        }
    }

    pub fn speed(&self) -> f32 {
        self.travelled / self.seconds
    }
}

fn patch(episode: &Episode) -> f32 {
    let mut samples = Vec::from_iter(episode.stuck());
    let middle = samples.iter().map(|sample| sample.spot).sum::<Vec3>() / samples.len().max(1) as f32;
    samples.sort_by(|a, b| a.spot.distance(middle).total_cmp(&b.spot.distance(middle)));
    let kept = (PATCH_SHARE * samples.len() as f32).ceil() as usize;
    Bounds::of(samples.into_iter().take(kept)).extent()
}

fn steady_speed(episode: &Episode) -> f32 {
    let speed =
        |chunk: &[&Sample]| net(chunk.iter().copied()) / chunk.iter().map(|sample| sample.dt).sum::<f32>();
    let samples = Vec::from_iter(episode.stuck().filter(|sample| sample.dt > 0.0));
    median(samples.chunks(STEADY_SAMPLES).map(speed).collect())
}

fn net<'a>(samples: impl Iterator<Item = &'a Sample>) -> f32 {
    samples.map(|sample| sample.step).sum::<Vec3>().length()
}

fn circles(episode: &Episode) -> f32 {
    let headings = Vec::from_iter(episode.stuck().filter_map(|sample| sample.step.xz().try_normalize()));
    // The sine makes a reversal, whose side is chance, count for nothing.
    let turned = headings.windows(2).map(|pair| pair[0].perp_dot(pair[1]).clamp(-1.0, 1.0).asin());
    turned.sum::<f32>().abs() / TAU
}

fn peaks(episode: &Episode) -> Vec<&Sample> {
    let drop = DROP_HEIGHTS * episode.last.bot.info.height();
    let (mut peaks, mut bottom, mut top) = (Vec::new(), f32::MAX, None::<&Sample>);
    for sample in &episode.samples {
        let y = sample.spot.y;
        match top {
            Some(peak) if y > peak.spot.y => top = Some(sample),
            Some(peak) if y < peak.spot.y - drop => {
                peaks.push(peak);
                (bottom, top) = (y, None);
            }
            None if y > bottom + drop => top = Some(sample),
            _ => bottom = bottom.min(y),
        }
    }
    peaks
}
