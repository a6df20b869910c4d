use std::path::Path;

use botscope_trace::Coordinates;
use serde::{Deserialize, Serialize};

use crate::{Error, Hotspot, Run, hotspot::per_hour, hotspots, toml_file};

const VERSION: u64 = 1;

/// Many runs, healthy ones included, and their hotspots: a soak's `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    version: u64,
    pub bot_hours: f64,
    pub incidents_per_bot_hour: f64,
    /// The share of the bots' time that was spent in a `hold`.
    pub hold_share: f64,
    pub hotspots: Vec<Hotspot>,
    pub runs: Vec<Run>,
}

impl Survey {
    pub fn new(runs: Vec<Run>) -> Self {
        let bot_seconds: f64 = runs.iter().map(|run| run.bot_seconds).sum();
        let incidents = runs.iter().map(|run| run.incidents.len() as u32).sum();
        Self {
            version: VERSION,
            bot_hours: bot_seconds / 3600.0,
            incidents_per_bot_hour: per_hour(incidents, bot_seconds / 3600.0),
            hold_share: runs.iter().map(|run| run.hold_seconds).sum::<f64>() / bot_seconds.max(1e-9),
            hotspots: hotspots(&runs),
            runs,
        }
    }

    /// Reads a summary, given as its file or as the folder that holds `summary.json`.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let path = &if path.is_dir() { path.join("summary.json") } else { path.to_owned() };
        let not_one = |cause| Error::in_file(path, format!("it is not a summary from `soak`: {cause}"));
        let json: serde_json::Value = serde_json::from_str(&toml_file::read_text(path)?).map_err(not_one)?;
        if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
            let cause = format!("it has version {version}, and this Botscope reads up to version {VERSION}");
            return Err(Error::in_file(path, cause));
        }
        let mut survey: Self = serde_json::from_value(json).map_err(not_one)?;
        // Summaries that were written before places were put in the game's terms have only metres.
        let incidents = survey.runs.iter_mut().flat_map(|run| &mut run.incidents);
        for incident in incidents.filter(|incident| incident.place.is_empty()) {
            let at = Coordinates::default().place(incident.position);
            incident.place = incident.region.as_ref().map_or(at.clone(), |region| format!("{region} {at}"));
            incident.game_position = incident.position.to_vec();
        }
        survey.hotspots = hotspots(&survey.runs);
        Ok(survey)
    }
}
