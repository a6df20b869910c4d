//! Incidents of many recordings, grouped by level, place and cause.

use std::collections::{BTreeMap, HashMap};

use botscope_trace::{Coordinates, Vec3, memory::short_name};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Incident, spatial::Pins};

/// Incidents within this many metres of a hotspot's worst one belong to it.
pub const HOTSPOT_RADIUS: f32 = 4.0;

/// A place on a level where bots get stuck for one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Hotspot {
    pub level: Option<String>,
    pub cause: String,
    /// Where its longest incident was.
    #[schema(value_type = [f32; 3])]
    pub position: Vec3,
    /// The same place in the game's own axes and units: two numbers for a flat world.
    #[serde(default)]
    pub game_position: Vec<f32>,
    pub region: Option<String>,
    /// The region and `game_position`, for people.
    #[serde(default)]
    pub place: String,
    pub incidents: u32,
    pub seconds_lost: f64,
    /// Per hour of one bot's play on this level.
    pub incidents_per_bot_hour: f64,
    /// The recording that has its longest incident.
    pub recording: String,
    /// That incident's id.
    pub incident: String,
}

/// One recording's part in a [`Survey`](crate::Survey).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Its folder, URL or id.
    pub recording: String,
    pub level: Option<String>,
    pub build: Option<String>,
    pub seed: Option<u64>,
    /// The game's axes and units, when they are not ours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coordinates: Option<Coordinates>,
    /// From its first frame to its last.
    #[serde(default)]
    pub seconds: Option<f64>,
    pub bot_seconds: f64,
    pub hold_seconds: f64,
    /// As in [`Coverage`](crate::Coverage).
    #[serde(default)]
    pub fingerprint: Option<u32>,
    /// Why it is not a whole run, if it crashed, was cut short or is damaged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flaw: Option<String>,
    #[serde(default)]
    pub incidents: Vec<Incident>,
}

impl Run {
    pub fn new(recording: String, header: &botscope_trace::Header, report: &crate::Report) -> Self {
        Self {
            recording,
            level: header.level.as_deref().map(|name| short_name(name).into_owned()),
            build: header.build.as_deref().map(|name| short_name(name).into_owned()),
            seed: header.seed,
            coordinates: header.coordinates,
            seconds: Some(report.seconds),
            fingerprint: report.coverage.fingerprint,
            flaw: None,
            bot_seconds: report.bot_seconds,
            hold_seconds: report.hold_seconds,
            incidents: report.incidents.clone(),
        }
    }

    pub fn has_play(&self) -> bool {
        self.bot_seconds > 0.0
    }
}

/// Numbered places, each for the incidents of one level and cause that are within [`HOTSPOT_RADIUS`] of it.
#[derive(Default)]
pub(crate) struct Catchments<'a>(HashMap<(Option<&'a str>, &'a str), Pins>);

impl<'a> Catchments<'a> {
    pub fn add(&mut self, number: usize, level: Option<&'a str>, cause: &'a str, position: Vec3) {
        self.0.entry((level, cause)).or_default().add(number, position.into());
    }

    /// The first that holds an incident.
    pub fn of(&self, level: Option<&'a str>, incident: &'a Incident) -> Option<usize> {
        let is_near = |middle: glam::Vec3| apart(middle.into(), incident.position) <= HOTSPOT_RADIUS;
        self.0.get(&(level, &*incident.cause))?.first(incident.position.into(), HOTSPOT_RADIUS, is_near)
    }
}

/// Metres between two places, with height counted double so that floors stay apart.
pub(crate) fn apart(a: Vec3, b: Vec3) -> f32 {
    ((glam::Vec3::from(a) - glam::Vec3::from(b)) * glam::vec3(1.0, 2.0, 1.0)).length()
}

pub(crate) fn bot_hours(runs: &[Run], level: &Option<String>) -> f64 {
    runs.iter().filter(|run| run.level == *level).map(|run| run.bot_seconds).sum::<f64>() / 3600.0
}

/// The hotspots of some runs, with the one that cost the most time first.
pub fn hotspots(runs: &[Run]) -> Vec<Hotspot> {
    let mut incidents: Vec<_> =
        runs.iter().flat_map(|run| run.incidents.iter().map(move |it| (run, it))).collect();
    incidents.sort_by(|a, b| b.1.seconds_lost.total_cmp(&a.1.seconds_lost));

    let (mut hotspots, mut catchments) = (Vec::new(), Catchments::default());
    for (run, incident) in incidents {
        let index = catchments.of(run.level.as_deref(), incident).unwrap_or_else(|| {
            catchments.add(hotspots.len(), run.level.as_deref(), &incident.cause, incident.position);
            hotspots.push(Hotspot {
                level: run.level.clone(),
                cause: incident.cause.clone(),
                position: incident.position,
                game_position: incident.game_position.clone(),
                region: incident.region.clone(),
                place: incident.place.clone(),
                incidents: 0,
                seconds_lost: 0.0,
                incidents_per_bot_hour: 0.0,
                recording: run.recording.clone(),
                incident: incident.id.clone(),
            });
            hotspots.len() - 1
        });
        hotspots[index].incidents += 1;
        hotspots[index].seconds_lost += f64::from(incident.seconds_lost);
    }
    let mut hours = BTreeMap::new();
    for hotspot in &mut hotspots {
        let hours = *hours.entry(hotspot.level.clone()).or_insert_with(|| bot_hours(runs, &hotspot.level));
        hotspot.incidents_per_bot_hour = per_hour(hotspot.incidents, hours);
    }
    hotspots.sort_by(|a, b| b.seconds_lost.total_cmp(&a.seconds_lost));
    hotspots
}

pub(crate) fn per_hour(count: u32, hours: f64) -> f64 {
    if hours > 0.0 { f64::from(count) / hours } else { 0.0 }
}
