//! Whether a bot is getting anywhere.
//!
//! It is when the way that remains to its goal is shorter than it has ever been, or when it
//! follows its plan over fresh ground. The first covers a slow walk and a chase; the second, a detour.
//! Neither is true of a bot that circles, dithers or retries, however fast it moves.

use botscope_trace::Bot;
use glam::Vec3;

use super::{Sample, dithering::Dithering, goals::Goals, ground::Ground, passes::Passes};
use crate::{
    Settings,
    route::{self, Route},
};

/// After turning back this often with nothing gained, no ground nearby is fresh.
const SHUTTLING_TURNS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Advance {
    None,
    /// Fresh ground that brings it no nearer, as when it slides briskly along a wall. It is too early to tell.
    Drift,
    Progress,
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
    /// Seconds since it last moved a stride, for any reason.
    pub still_seconds: f32,
}

/// The nearest that a bot has come to the point of its path that it heads for.
#[derive(Debug)]
struct Approach {
    point: Vec3,
    metres: f32,
    plans_since: u32,
}

impl Progress {
    pub fn judge(&mut self, sample: &Sample, settings: &Settings) -> Advance {
        let (bot, pos) = (&sample.bot, sample.pos());
        let enough = f32::max(
            settings.progress_radii * route::radius(bot),
            settings.progress_seconds * route::wanted_speed(bot).unwrap_or(0.0),
        );
        let towards = route::next_point(bot).map(|point| (point - pos + sample.step).normalize_or_zero());
        if let Some((remaining, towards)) = remaining(bot).zip(towards) {
            // A goal that has just moved has no record, so the step along its new path stands in.
            let gain = self.goals.gain(remaining).unwrap_or_else(|| sample.step.dot(towards));
            self.gained = (self.gained + gain.min(sample.step.length())).max(0.0);
        }
        self.dithering.follow(sample, towards);

        let is_trying_again = self.is_trying_again(sample, settings);
        let passes = self.passes.get_or_insert(Passes::from(pos));
        passes.walk(pos, enough, sample.since.plans + sample.since.goal_returns > 0);
        let turns = passes.turns(settings.confined_radii * route::radius(bot));

        self.still_seconds += sample.dt;
        let Some(stride) = self.ground.walk(pos, enough) else { return Advance::None };
        self.still_seconds = 0.0;
        let is_fresh = stride.is_fresh && !is_trying_again && turns < SHUTTLING_TURNS;
        if is_fresh {
            self.dithering.forget();
        }
        let has_gained = self.gained >= 0.7 * enough && !self.dithering.is_dithering();
        let follows_plan = towards.is_none_or(|towards| stride.direction.dot(towards) > 0.7);
        let is_scraping = sample.since.touch.is_some() && sample.is_held_back();
        if has_gained {
            self.passes = None;
        }
        if has_gained || (is_fresh && follows_plan && turns == 0) {
            self.gained = 0.0;
            Advance::Progress
        } else if is_fresh && !is_scraping {
            Advance::Drift
        } else {
            Advance::None
        }
    }

    /// Starts a new errand, on which all ground is fresh.
    pub fn forget(&mut self) {
        self.goals.forget();
        self.ground.forget();
        self.dithering.forget();
        (self.gained, self.approach, self.passes) = (0.0, None, None);
    }

    /// Whether it has backed off from a point and planned to go there again. That is no fresh
    /// ground, even from another side.
    fn is_trying_again(&mut self, sample: &Sample, settings: &Settings) -> bool {
        let Some(point) = route::next_point(&sample.bot) else { return false };
        let metres = point.distance(sample.pos());
        self.approach.take_if(|nearest| nearest.point != point || metres < nearest.metres);
        let nearest = self.approach.get_or_insert(Approach { point, metres, plans_since: 0 });
        nearest.plans_since += sample.since.plans;
        let setback = (metres - nearest.metres) / route::radius(&sample.bot);
        nearest.plans_since > 0 && setback > 0.0 && setback < 0.5 * settings.confined_radii
    }
}

/// Metres to the goal: along the path, and straight on from wherever that ends.
fn remaining(bot: &Bot) -> Option<f32> {
    let goal = super::intent::destination(bot)?;
    Some(match Route::of(bot) {
        Some(route) => route.remaining() + route.end().distance(goal),
        None => goal.distance(Vec3::from(bot.pos)),
    })
}
