//! What the tools take. The comments here are what an assistant reads.

use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sessions {
    pub level: Option<String>,
    pub build: Option<String>,
    pub tag: Option<String>,
    /// Only those with an incident of this cause.
    pub cause: Option<String>,
    /// The most to list: 20 unless given.
    pub limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Incidents {
    /// A path, or a session's URL or id. Not needed if Botscope was started with one.
    pub recording: Option<String>,
    /// Only this bot, by name or id.
    pub bot: Option<String>,
    pub cause: Option<String>,
    /// The most to list: 20 unless given.
    pub limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// A path, or a session's URL or id. Not needed if Botscope was started with one.
    pub recording: Option<String>,
    pub seconds: f64,
    /// A name or id. Every bot unless given.
    pub bot: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Find {
    /// A path, or a session's URL or id. Not needed if Botscope was started with one.
    pub recording: Option<String>,
    #[serde(rename = "where")]
    #[schemars(description = about_conditions())]
    pub condition: String,
    /// Only spans that last at least this many seconds.
    #[serde(rename = "for")]
    pub least_seconds: Option<f64>,
    /// The most to list: 20 unless given.
    pub limit: Option<u32>,
}

fn about_conditions() -> String {
    let fields = Vec::from_iter(botscope_find::fields()).join(", ");
    format!(
        "Such as `behaviour == \"Chase\" && blackboard.ammo == 0 && target != none`, in the game's own units. \
         The fields are {fields}."
    )
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Diff {
    /// A path, or a session's URL or id. Not needed if Botscope was started with one.
    pub before: Option<String>,
    /// The same level and seed, played after a change.
    pub after: String,
    /// The most to give in each list of incidents: 20 unless given.
    pub limit: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    /// A path, or a session's URL or id. Not needed if Botscope was started with one.
    pub recording: Option<String>,
    /// The incident's best moment unless given, or with no incident the start.
    pub seconds: Option<f64>,
    /// The bot to follow, by name or id.
    pub bot: Option<String>,
    /// An incident's id, to frame its bot and what holds it, with the overlays that explain its cause.
    pub incident: Option<String>,
    /// What to draw over the scene: path and behaviour unless given. Also navmesh, trail, contacts, velocity,
    /// forces, vision, cover and shapes.
    pub overlays: Option<Vec<String>>,
}
