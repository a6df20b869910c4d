//! The hotspots of two builds together, with what happened at each in either.

use std::collections::BTreeSet;

use super::{Both, Builds};
use crate::{
    Hotspot, Incident, Run,
    hotspot::{Catchments, bot_hours, per_hour},
    hotspots,
};

/// A place and a cause. Its bounds are drawn with no regard to the build, which would bias a test.
pub(super) struct Site<'a> {
    bounds: Hotspot,
    pub strikes: Both<Vec<Strike<'a>>>,
}

/// An incident at a site.
#[derive(Clone, Copy)]
pub(super) struct Strike<'a> {
    /// The index of its run in its build.
    pub run: usize,
    pub incident: &'a Incident,
}

impl<'a> Strike<'a> {
    /// The same for all incidents that follow from one: a jam of five bots is one root cause.
    pub fn root(&self) -> (usize, &'a str) {
        (self.run, self.incident.root.as_ref().or(self.incident.behind.as_ref()).unwrap_or(&self.incident.id))
    }
}

impl<'a> Site<'a> {
    /// Those on the levels that the later build has played.
    pub fn all(builds: Builds<'a>) -> Vec<Self> {
        let levels = BTreeSet::from_iter(builds.after.iter().filter(|it| it.has_play()).map(|it| &it.level));
        let compared = builds.after.iter().chain(builds.before).filter(|run| levels.contains(&run.level));
        let places = hotspots(&Vec::from_iter(compared.cloned()));
        let mut catchments = Catchments::default();
        for (number, place) in places.iter().enumerate() {
            catchments.add(number, place.level.as_deref(), &place.cause, place.position);
        }
        let mut sites =
            Vec::from_iter(places.iter().cloned().map(|bounds| Self { bounds, strikes: Both::default() }));
        for (runs, is_after) in [(builds.before, false), (builds.after, true)] {
            for (index, run) in runs.iter().enumerate() {
                for incident in &run.incidents {
                    let Some(number) = catchments.of(run.level.as_deref(), incident) else { continue };
                    let site = &mut sites[number];
                    let strikes = if is_after { &mut site.strikes.after } else { &mut site.strikes.before };
                    strikes.push(Strike { run: index, incident });
                }
            }
        }
        sites.retain(|site| !(site.strikes.before.is_empty() && site.strikes.after.is_empty()));
        sites
    }

    pub fn level(&self) -> &Option<String> {
        &self.bounds.level
    }

    pub fn cause(&self) -> &str {
        &self.bounds.cause
    }

    pub fn is_played_in(&self, run: &Run) -> bool {
        run.level == self.bounds.level && run.has_play()
    }

    pub fn runs_struck(&self) -> Both<usize> {
        self.strikes.as_ref().map(|strikes| BTreeSet::from_iter(strikes.iter().map(|it| it.run)).len())
    }

    /// Incidents per bot-hour.
    pub fn rates(&self, builds: Builds) -> Both<f64> {
        let rate = |(strikes, runs): (&Vec<Strike>, _)| {
            per_hour(strikes.len() as u32, bot_hours(runs, self.level()))
        };
        self.strikes.as_ref().zip(builds).map(rate)
    }

    /// As it is in the later build, or else as it was.
    pub fn hotspot(&self, builds: Builds) -> Hotspot {
        let each = self.strikes.as_ref().zip(builds).zip(self.rates(builds));
        let ((strikes, runs), rate) = if self.strikes.after.is_empty() { each.before } else { each.after };
        let longest =
            strikes.iter().max_by(|a, b| a.incident.seconds_lost.total_cmp(&b.incident.seconds_lost));
        let Strike { run, incident } = *longest.expect("a site has an incident");
        Hotspot {
            position: incident.position,
            game_position: incident.game_position.clone(),
            region: incident.region.clone(),
            place: incident.place.clone(),
            incidents: strikes.len() as u32,
            seconds_lost: strikes.iter().map(|it| f64::from(it.incident.seconds_lost)).sum(),
            incidents_per_bot_hour: rate,
            recording: runs[run].recording.clone(),
            incident: incident.id.clone(),
            ..self.bounds.clone()
        }
    }
}
