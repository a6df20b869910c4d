//! Steering terms that work against each other.

use botscope_trace::Text;
use glam::Vec3;

use super::spell::Spell;
use crate::{
    route,
    tuning::measure::{LEFT_OVER_SHARE, OPPOSING_SHARE},
    watch::{Episode, Sample},
};

pub(crate) struct Steering<'a> {
    pub cancelled: Spell<'a>,
    /// In the settled sample of that.
    pub tug: Option<Tug>,
}

/// Terms and their sizes.
pub(crate) struct Tug {
    /// The term that most takes the bot where it is going.
    pub pull: (Text, f32),
    /// Those that oppose it, the strongest first.
    pub pushes: Vec<(Text, f32)>,
    /// The size of the sum of all terms.
    pub net: f32,
}

impl<'a> Steering<'a> {
    pub fn of(episode: &'a Episode) -> Self {
        let cancelled = Spell::of(episode, |sample| Tug::of(sample).is_some());
        Self { cancelled, tug: cancelled.settled.and_then(Tug::of) }
    }
}

impl Tug {
    fn of(sample: &Sample) -> Option<Self> {
        let terms = sample.forces.as_ref()?.iter().map(|(name, force)| (name, Vec3::from(*force)));
        let way =
            route::next_point(&sample.bot).map(|point| point - sample.pos()).or(route::wish(&sample.bot))?;
        let (pull_name, pull) = terms.clone().max_by(|a, b| a.1.dot(way).total_cmp(&b.1.dot(way)))?;
        let net: Vec3 = terms.clone().map(|(_, force)| force).sum();

        let share_against = |force: Vec3| -force.dot(pull) / pull.length_squared();
        let mut pushes = Vec::from_iter(terms.filter(|&(_, force)| share_against(force) > OPPOSING_SHARE));
        pushes.sort_by(|a, b| share_against(b.1).total_cmp(&share_against(a.1)));
        (!pushes.is_empty() && -share_against(net) < LEFT_OVER_SHARE).then(|| Self {
            pull: (pull_name.clone(), pull.length()),
            pushes: pushes.into_iter().map(|(name, force)| (name.clone(), force.length())).collect(),
            net: net.length(),
        })
    }
}
