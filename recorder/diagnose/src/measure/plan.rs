//! Its goals, its paths, and how it moved about the point that it was heading for.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::spell::{Spell, median};
use crate::{
    route::{self, Route},
    tuning::{
        body::SAME_GOAL_RADII,
        measure::{APPROACH_DEPTHS, LEEWAY_RADII, TURNED_BY_RADII},
    },
    watch::{Bounds, Episode, Sample, Touch},
};

pub(crate) struct Plan<'a> {
    /// The goal that it had for longest.
    pub goal: Option<Vec3>,
    /// With that goal. In a trace with no goals, that is all of the time.
    pub same_goal: Spell<'a>,
    pub goal_returns: u32,
    pub behaviour_returns: u32,
    pub plans: u32,
    /// With a point to head for.
    pub errand: Spell<'a>,
    /// With a path whose points are recorded.
    pub plotted_share: f32,
    pub way_to_goal_share: f32,
    pub pending: Spell<'a>,
    pub no_path_share: f32,
    /// With a goal, and known to have no path at all: not even one that is pending or has failed.
    pub unplanned_share: f32,
    /// With a partial path, wherever along it.
    pub partial: Spell<'a>,
    pub dead_end: Spell<'a>,
    pub aim: Option<Aim<'a>>,
    /// The nearest sample of each visit to the near end of its loop.
    pub approaches: Vec<&'a Sample>,
    /// The most telling contact at the first of those.
    pub turned_by: Option<&'a Touch>,
}

/// The point that it headed for most, seen from above.
pub(crate) struct Aim<'a> {
    pub point: Vec3,
    pub is_goal: bool,
    pub is_on_another_floor: bool,
    /// It is a waypoint that the trace names, and the bot stays right at it.
    pub is_waypoint_underfoot: bool,
    /// How near counts as there.
    pub range: f32,
    pub nearest: &'a Sample,
    /// Metres from it.
    pub least_distance: f32,
    pub mean_distance: f32,
    /// The same where it typically turns back.
    pub turning_distance: f32,
    /// How often it went round it, net.
    pub turns: f32,
    /// How often it went from having the point ahead to having it behind.
    pub passes: u32,
}

impl<'a> Plan<'a> {
    pub fn of(episode: &'a Episode) -> Self {
        let (goal, radius) = (episode.goal(), episode.last.radius());
        let has_that_goal = |sample: &Sample| match (route::goal(&sample.bot), goal) {
            (Some(own), Some(goal)) => own.distance(goal) <= SAME_GOAL_RADII * radius,
            (own, goal) => own == goal,
        };
        let approaches = goal.map_or(Vec::new(), |goal| approaches(episode, goal));
        Self {
            goal,
            same_goal: Spell::of(episode, has_that_goal),
            goal_returns: episode.count(|sample| sample.since.goal_returns),
            behaviour_returns: episode.count(|sample| sample.since.behaviour_returns),
            plans: episode.count(|sample| sample.since.plans),
            errand: Spell::of(episode, |sample| route::next_point(&sample.bot).is_some()),
            plotted_share: episode.share(|sample| Route::of(&sample.bot).is_some()),
            way_to_goal_share: episode.share(Sample::has_way_to_goal),
            pending: Spell::of(episode, |sample| sample.path_status() == Some("pending")),
            no_path_share: episode.share(|sample| route::has_no_path(&sample.bot)),
            unplanned_share: episode
                .share(|it| route::goal(&it.bot).is_some() && it.bot.state.path.is_empty()),
            partial: Spell::of(episode, |it| it.path_status() == Some("partial") && !it.has_way_to_goal()),
            dead_end: Spell::of(episode, Sample::is_at_dead_end),
            aim: Aim::of(episode),
            turned_by: approaches.first().and_then(|approach| touch_near(episode, approach)),
            approaches,
        }
    }
}

impl<'a> Aim<'a> {
    fn of(episode: &'a Episode) -> Option<Self> {
        let point = *episode.usual(|sample| route::next_point(&sample.bot)).first()?;
        let distance = |sample: &Sample| sample.pos().xz().distance(point.xz());
        let nearest = episode.stuck().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let is_goal = episode.stuck().any(|sample| {
            route::goal(&sample.bot)
                .is_some_and(|goal| route::reaches(&sample.bot, point, goal, sample.range))
        });

        // Every turn has far points on both sides. One is passed only if it lies within the swing.
        let abreast = Bounds::of(episode.stuck()).width() / 2.0;
        let (mut swept, mut passes, mut turnings) = (0.0, 0, Vec::new());
        let mut was_leaving = false;
        for sample in episode.stuck() {
            let Some(outward) = route::next_point(&sample.bot).map(|it| (sample.pos() - it).xz()) else {
                continue;
            };
            let step = sample.step.xz();
            if let Some((before, after)) = (outward - step).try_normalize().zip(outward.try_normalize()) {
                swept += before.angle_to(after);
            }
            let was_ahead = step.dot(outward - step) < 0.0;
            let is_leaving = step.dot(outward) >= 0.0;
            if is_leaving && was_ahead && outward.length() <= abreast {
                passes += 1;
            } else if was_leaving && !is_leaving {
                turnings.push(outward.length());
            }
            was_leaving = is_leaving;
        }
        let mean_distance = episode
            .mean(|it| route::next_point(&it.bot).map_or(0.0, |point| point.xz().distance(it.pos().xz())));
        Some(Self {
            point,
            is_goal,
            is_on_another_floor: !route::is_level(&nearest.bot, nearest.pos(), point),
            is_waypoint_underfoot: !is_goal
                && nearest.bot.state.waypoint.value().is_some()
                && mean_distance <= LEEWAY_RADII * nearest.radius(),
            range: if is_goal { nearest.range } else { nearest.bot.info.arrive_radius() },
            nearest,
            least_distance: distance(nearest),
            mean_distance,
            turns: swept.abs() / TAU,
            passes,
            turning_distance: median(turnings),
        })
    }
}

fn approaches(episode: &Episode, goal: Vec3) -> Vec<&Sample> {
    let away = |sample: &Sample| sample.pos().distance(goal);
    let near = episode.stuck().map(away).fold(f32::MAX, f32::min);
    let far = episode.stuck().map(away).fold(0.0, f32::max);
    let [begins, ends] = APPROACH_DEPTHS.map(|depth| near + depth * (far - near));
    let (mut approaches, mut is_near) = (Vec::<&Sample>::new(), false);
    for sample in episode.stuck() {
        match approaches.last_mut().filter(|_| is_near) {
            Some(nearest) if away(sample) < away(nearest) => *nearest = sample,
            Some(_) => is_near = away(sample) < ends,
            None if away(sample) < begins => {
                approaches.push(sample);
                is_near = true;
            }
            None => {}
        }
    }
    approaches
}

/// The first contact near a sample, and one that has a measurement if any has.
fn touch_near<'a>(episode: &'a Episode, sample: &Sample) -> Option<&'a Touch> {
    let is_near = |touch: &&Touch| touch.pos.distance(sample.pos()) <= TURNED_BY_RADII * sample.radius();
    episode
        .stuck()
        .filter_map(Sample::touch)
        .filter(is_near)
        .min_by_key(|touch| touch.contact.measured.is_none())
}
