//! Whether a bot is getting anywhere.
//!
//! It is when the way that remains to its goal is shorter than it has ever been, or when it
//! follows its plan over fresh ground. The first covers a slow walk and a chase; the second, a detour.
//! Neither is true of a bot that circles, dithers or retries, however fast it moves.

use glam::Vec3;

use super::{
    dithering::Dithering,
    goals::Goals,
    ground::{Ground, Stride},
    passes::Passes,
    sample::{Sample, Wait},
};
use crate::{
    Settings,
    route::{self, Route},
    tuning::{
        body::{HELD_BACK_SHARE, SAME_WAY_COSINE},
        watch::*,
    },
};

/// What a stride was worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Advance {
    Nothing,
    /// Fresh ground that brings it no nearer, as when it slides briskly along a wall.
    /// It is too early to tell.
    Drift,
    Progress,
    /// It has left a place where it rested. With no goal recorded, that is all that shows of an errand.
    Departure,
}

#[derive(Debug, Default)]
pub(super) struct Progress {
    pub goals: Goals,
    ground: Ground,
    /// Metres gained towards goals since the last progress.
    gained: f32,
    /// While it dithers on old ground, a goal that is merely new earns nothing.
    dithering: Dithering,
    approach: Option<Approach>,
    passes: Option<Passes>,
    /// Where it last stood for a while with no reason recorded.
    rest: Option<Vec3>,
    /// Seconds since it last moved a stride, for any reason.
    pub still_seconds: f32,
    /// The part of those in which it was under way.
    walking_seconds: f32,
}

/// The nearest that a bot has come to the point of its path that it heads for.
#[derive(Debug)]
struct Approach {
    point: Vec3,
    metres: f32,
    plans_since: u32,
}

/// The least gain that counts as progress, in metres.
pub(super) fn stride(sample: &Sample, settings: &Settings) -> f32 {
    let wanted = route::wanted_speed(&sample.bot).unwrap_or(0.0);
    let usual = f32::max(settings.progress_radii * sample.radius(), settings.progress_seconds * wanted);
    let longest = sample.pace * LONGEST_STRIDE_SECONDS.max(settings.progress_seconds);
    usual.min(longest.max(SHORTEST_STRIDE_RADII * sample.radius()))
}

/// How wide an area a bot's repeating motion may cover, in metres.
pub(super) fn confines(sample: &Sample, settings: &Settings) -> f32 {
    f32::max(settings.confined_radii * sample.radius(), CONFINED_SECONDS * sample.pace)
}

impl Progress {
    /// What the stride that ends with this sample was worth, if one does.
    pub fn judge(&mut self, sample: &Sample, settings: &Settings) -> Option<Advance> {
        let (bot, enough) = (&sample.bot, stride(sample, settings));
        let before = sample.pos() - sample.step;
        let towards = route::next_point(bot).map(|point| (point - before).normalize_or_zero());
        if let Some((remaining, towards)) = route::remaining(bot).zip(towards) {
            // A goal that has just moved has no record, so the step along its new path stands in.
            let gain = self.goals.gain(remaining).unwrap_or_else(|| sample.step.dot(towards));
            self.gained = (self.gained + gain.min(sample.step.length())).max(0.0);
        }
        self.dithering.follow(sample, towards);

        let is_trying_again = self.is_trying_again(sample, settings);
        let passes = self.passes.get_or_insert(Passes::from(sample.spot));
        passes.walk(sample.spot, enough, sample.since.plans + sample.since.goal_returns > 0);
        let turns = passes.turns(settings.confined_radii * sample.radius());
        if self.has_departed(sample) {
            self.ground.land(sample.spot);
            return Some(Advance::Departure);
        }

        self.still_seconds += sample.dt;
        self.walking_seconds += if sample.step == Vec3::ZERO { 0.0 } else { sample.dt };
        let stride = self.ground.walk(sample.spot, enough)?;
        let has_crept = self.has_crept(sample, stride);
        (self.still_seconds, self.walking_seconds) = (0.0, 0.0);

        let is_fresh = stride.is_fresh && !is_trying_again && turns < SHUTTLING_TURNS;
        if is_fresh {
            self.dithering.forget();
        }
        let has_gained = self.gained >= GAIN_SHARE * enough && !self.dithering.is_dithering();
        if has_gained {
            self.passes = None;
        }
        let is_scraping = sample.touch().is_some() && sample.is_held_back();
        // With no points to follow any way may be the way round, and a link goes its own way.
        let is_on_course = |towards: Vec3| stride.direction.dot(towards) > SAME_WAY_COSINE;
        let has_course = is_scraping || (bot.state.link.get().is_none() && Route::of(bot).is_some());
        let follows_plan = !has_course || towards.is_none_or(is_on_course);
        Some(if has_crept {
            Advance::Nothing
        } else if has_gained || (is_fresh && follows_plan && turns == 0) {
            self.gained = 0.0;
            Advance::Progress
        } else if is_fresh && !is_scraping {
            Advance::Drift
        } else {
            Advance::Nothing
        })
    }

    /// Starts a new errand, on which all ground is fresh.
    pub fn forget(&mut self) {
        self.goals.forget();
        self.ground.forget();
        self.dithering.forget();
        (self.gained, self.approach, self.passes) = (0.0, None, None);
    }

    fn has_departed(&mut self, sample: &Sample) -> bool {
        let is_unexplained = matches!(sample.wait, Some(Wait::Unexplained | Wait::Post));
        if is_unexplained && self.still_seconds >= FLICKER_SECONDS {
            self.rest.get_or_insert(sample.spot);
        }
        let left = self.rest.take_if(|rest| rest.distance(sample.spot) > DEPARTURE_RADII * sample.radius());
        left.is_some() && is_unexplained
    }

    /// Whether a stride was steadily far too slow, with nobody in the way.
    fn has_crept(&self, sample: &Sample, stride: Stride) -> bool {
        let least_speed = match route::wanted_speed(&sample.bot) {
            Some(wanted) => CREEPING_SHARE * wanted,
            None if sample.bot.want.is_unknown() => CREEPING_SHARE_OF_PACE * sample.pace,
            None => 0.0,
        };
        let is_on_errand = route::destination(&sample.bot).is_some() && sample.bot.state.link.get().is_none();
        // A bot that has stood for long and now bolts is slow on average too.
        let is_slow = sample.speed() < HELD_BACK_SHARE * sample.pace
            && stride.metres < least_speed * self.walking_seconds;
        is_on_errand && (is_slow || sample.is_crawling()) && sample.chain.is_none()
    }

    /// Whether it has backed off from a point and planned to go there again. That is no fresh
    /// ground, even from another side.
    fn is_trying_again(&mut self, sample: &Sample, settings: &Settings) -> bool {
        let Some(point) = route::next_point(&sample.bot) else { return false };
        let metres = point.distance(sample.pos());
        self.approach.take_if(|nearest| nearest.point != point || metres < nearest.metres);
        let is_new_errand = sample.since.new_goal.is_some();
        let nearest = self.approach.get_or_insert(Approach { point, metres, plans_since: 0 });
        nearest.plans_since += if is_new_errand { 0 } else { sample.since.plans };
        let setback = (metres - nearest.metres) / sample.radius();
        nearest.plans_since > 0 && setback > 0.0 && setback < settings.confined_radii / 2.0
    }
}
