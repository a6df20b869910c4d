use std::path::Path;

use botscope_trace::{Coordinates, Vec3};
use serde::Deserialize;

use crate::{CAUSES, Error, HOTSPOT_RADIUS, Incident, Run, hotspot::apart, spelling, toml_file};

/// The hotspots that a team knows of, which do not fail its gate.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    #[serde(default)]
    accept: Vec<Entry>,
}

/// Matches an incident that agrees with every field that is given.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    cause: Option<String>,
    level: Option<String>,
    region: Option<String>,
    position: Option<Vec3>,
    /// As reports give it, in the game's own axes and units.
    game_position: Option<Vec<f32>>,
    /// In the unit of the position that it goes with.
    radius: Option<f32>,
    /// For people: a ticket, or why it stays.
    #[serde(rename = "note")]
    _note: Option<String>,
}

impl Accepted {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let accepted: Self = toml_file::read(path)?;
        let causes = CAUSES.map(|(cause, _)| cause);
        for (entry, number) in accepted.accept.iter().zip(1..) {
            if let Some(cause) = entry.cause.as_deref().filter(|cause| !causes.contains(cause)) {
                let cause = format!(
                    "entry {number} has the cause {cause:?}; the causes are {}",
                    spelling::list(causes)
                );
                return Err(Error::in_file(path, cause));
            }
            if entry.game_position.as_ref().is_some_and(|numbers| !(2..=3).contains(&numbers.len())) {
                return Err(Error::in_file(
                    path,
                    format!("entry {number} needs two or three numbers in its game_position"),
                ));
            }
            if entry.cause.is_none()
                && entry.level.is_none()
                && entry.region.is_none()
                && entry.position.is_none()
                && entry.game_position.is_none()
            {
                return Err(Error::in_file(
                    path,
                    format!("entry {number} would accept everything; give a cause or a place"),
                ));
            }
        }
        Ok(accepted)
    }

    /// The runs with only the incidents that are not accepted.
    pub fn remove_from(&self, runs: &[Run]) -> Vec<Run> {
        let mut runs = runs.to_vec();
        for Run { level, coordinates, incidents, .. } in &mut runs {
            let is_accepted = |incident: &Incident| {
                self.accept
                    .iter()
                    .any(|entry| entry.matches(level, coordinates.unwrap_or_default(), incident))
            };
            let accepted: Vec<_> =
                incidents.iter().filter(|it| is_accepted(it)).map(|it| it.id.clone()).collect();
            // A queue behind an accepted incident is part of it.
            incidents.retain(|it| {
                !accepted.contains(&it.id)
                    && [&it.behind, &it.root].into_iter().flatten().all(|id| !accepted.contains(id))
            });
        }
        runs
    }
}

impl Entry {
    fn matches(&self, level: &Option<String>, coordinates: Coordinates, incident: &Incident) -> bool {
        let is_near = |position| apart(position, incident.position) <= self.radius.unwrap_or(HOTSPOT_RADIUS);
        let game_radius = self.radius.map_or(HOTSPOT_RADIUS, |radius| radius / coordinates.units_per_metre);
        let is_around = |numbers| {
            coordinates.from_game(numbers).is_some_and(|it| apart(it, incident.position) <= game_radius)
        };
        self.cause.as_ref().is_none_or(|cause| *cause == incident.cause)
            && (self.level.is_none() || self.level == *level)
            && (self.region.is_none() || self.region == incident.region)
            && self.position.is_none_or(is_near)
            && self.game_position.as_deref().is_none_or(is_around)
    }
}
