//! Summing up an episode's samples.

use crate::{
    tuning::measure::SETTLED_SAMPLES,
    watch::{Episode, Sample},
};

/// For how much of an episode something is true, and where to see it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spell<'a> {
    pub share: f32,
    pub first: Option<&'a Sample>,
    /// A sample from when it has been true for a while.
    pub settled: Option<&'a Sample>,
}

impl<'a> Spell<'a> {
    pub(super) fn of(episode: &'a Episode, is_true: impl Fn(&Sample) -> bool) -> Self {
        let samples = || episode.stuck().filter(|sample| is_true(sample));
        Self {
            share: episode.share(&is_true),
            first: samples().next(),
            settled: samples().take(SETTLED_SAMPLES).last(),
        }
    }
}

/// The lower of the middle two, or zero if there are none.
pub(super) fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}
