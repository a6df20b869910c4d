use std::path::Path;

use botscope_trace::Coordinates;
use serde::{Deserialize, Serialize};

use crate::{Error, Hotspot, Incident, Run, hotspot::per_hour, hotspots, toml_file};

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
    /// That of a summary, and of the runs that `why --json` lists.
    pub const VERSION: u64 = 1;

    pub fn new(runs: Vec<Run>) -> Self {
        let bot_seconds: f64 = runs.iter().map(|run| run.bot_seconds).sum();
        let incidents = runs.iter().map(|run| run.incidents.len() as u32).sum();
        Self {
            version: Self::VERSION,
            bot_hours: bot_seconds / 3600.0,
            incidents_per_bot_hour: per_hour(incidents, bot_seconds / 3600.0),
            hold_share: runs.iter().map(|run| run.hold_seconds).sum::<f64>() / bot_seconds.max(1e-9),
            hotspots: hotspots(&runs),
            runs,
        }
    }

    /// Reads a summary, given as its file or as the folder that holds `summary.json`, or what `why --json` wrote.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let path = &if path.is_dir() { path.join("summary.json") } else { path.to_owned() };
        let not_one = |cause| Error::in_file(path, format!("it is not from `soak` or `why --json`: {cause}"));
        let json: serde_json::Value = serde_json::from_str(&toml_file::read_text(path)?).map_err(not_one)?;
        if let Some(version) = json["version"].as_u64().filter(|&version| version > Self::VERSION) {
            let cause =
                format!("it has version {version}, and this Botscope reads up to version {}", Self::VERSION);
            return Err(Error::in_file(path, cause));
        }
        if json["incidents"].is_array() {
            if json["runs"].is_null() {
                let cause = "it does not say which levels and seeds were played; run `why --json` again";
                return Err(Error::in_file(path, cause));
            }
            return Ok(Self::new(serde_json::from_value::<Answer>(json).map_err(not_one)?.into_runs()));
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

/// What `why --json` writes. Its incidents stand apart from its runs, and name theirs when there are several.
#[derive(Deserialize)]
struct Answer {
    runs: Vec<Run>,
    incidents: Vec<Located>,
}

#[derive(Deserialize)]
struct Located {
    recording: Option<String>,
    #[serde(flatten)]
    incident: Incident,
}

impl Answer {
    fn into_runs(mut self) -> Vec<Run> {
        for Located { recording, incident } in self.incidents {
            let own =
                self.runs.iter_mut().find(|run| recording.as_ref().is_none_or(|it| *it == run.recording));
            own.into_iter().for_each(|run| run.incidents.push(incident.clone()));
        }
        self.runs
    }
}
