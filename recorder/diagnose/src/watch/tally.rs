use botscope_trace::weigh_fields;

use super::sample::{Sample, Wait};
use crate::tuning::watch::ONE_WAIT_SHARE;

/// How some seconds were shared among waits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    waits: Vec<(Wait, f64)>,
    seconds: f64,
}

weigh_fields! { Tally { waits } }

impl Tally {
    /// Counts a sample that has no excuse.
    pub fn add(&mut self, sample: &Sample) {
        let dt = f64::from(sample.dt);
        self.seconds += dt;
        let Some(wait) = &sample.wait else { return };
        match self.waits.iter_mut().find(|(known, _)| known == wait) {
            Some((_, seconds)) => *seconds += dt,
            None => self.waits.push((wait.clone(), dt)),
        }
    }

    pub fn clear(&mut self) {
        self.waits.clear();
        self.seconds = 0.0;
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn seconds_of(&self, wait: &Wait) -> f64 {
        self.waits.iter().find(|(known, _)| known == wait).map_or(0.0, |(_, seconds)| *seconds)
    }

    /// The seconds that went to no wait.
    pub fn seconds_of_trying(&self) -> f64 {
        self.seconds - self.waits.iter().map(|(_, seconds)| seconds).sum::<f64>()
    }

    pub fn waits(&self) -> &[(Wait, f64)] {
        &self.waits
    }

    /// The wait that nearly all of the time went to, if there is one.
    pub fn one_wait(&self) -> Option<&Wait> {
        let least = f64::from(ONE_WAIT_SHARE) * self.seconds;
        self.waits.iter().find(|(_, seconds)| *seconds >= least).map(|(wait, _)| wait)
    }
}
