//! Query parameters. A route takes those of several of these types, and all must hold.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::SessionState;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to return: 100 unless given.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<u32>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl Paging {
    pub const USUAL: u32 = 100;
    pub const MOST: u32 = 1000;

    pub fn first(limit: u32) -> Self {
        Self { limit: Some(limit), cursor: None }
    }
}

/// Which sessions a question is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    pub game: Option<String>,
    pub level: Option<String>,
    /// One shape of a level that has had several, as `/geometries` lists them.
    pub geometry: Option<String>,
    pub build: Option<String>,
    pub tag: Option<String>,
    /// Sessions that began at or after this: RFC 3339, or a day in UTC.
    #[param(example = "2026-03-14")]
    pub since: Option<String>,
    /// Sessions that began before this.
    #[param(example = "2036-03-14T09:30:00Z")]
    pub until: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SessionFilter {
    pub seed: Option<u64>,
    /// The winning team's name, or `draw`.
    pub result: Option<String>,
    #[param(inline)]
    pub state: Option<SessionState>,
    /// Sessions that have an incident of this cause.
    pub cause: Option<String>,
    /// Each of these words must be in its id, title, game, level, build, tags or causes.
    #[param(max_length = 200)]
    pub text: Option<String>,
    #[param(inline)]
    pub sort: Option<SessionOrder>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SessionOrder {
    #[default]
    Newest,
    Oldest,
    Longest,
    Largest,
    /// By the time that its bots lost to incidents.
    Worst,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct IncidentFilter {
    pub cause: Option<String>,
    /// A bot's name or id.
    pub bot: Option<String>,
    /// Incidents that cost at least this much play time.
    #[param(minimum = 0)]
    pub min_seconds: Option<f64>,
    #[param(minimum = 0)]
    pub max_seconds: Option<f64>,
    /// Incidents within `radius` of the point `X,Y,Z`, or of `X,Z` at any height.
    #[param(example = "12,0,-4.5")]
    pub near: Option<String>,
    /// In metres: 4 unless given.
    #[param(minimum = 0)]
    pub radius: Option<f64>,
    /// Unless given, one session's are in order of their start, and those of many are newest first.
    #[param(inline)]
    pub sort: Option<IncidentOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum IncidentOrder {
    /// By the date of its session.
    Newest,
    Longest,
}

/// For events across sessions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EventFilter {
    /// One of those that `/events/kinds` lists.
    #[param(example = "death")]
    pub kind: Option<String>,
    /// A bot's name or id.
    pub bot: Option<String>,
    /// Text that it must contain, in upper or lower case.
    #[param(max_length = 200)]
    pub text: Option<String>,
}

/// For one session's events, decisions and spans.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LogFilter {
    /// The first frame.
    pub from: Option<u64>,
    /// The frame after the last.
    pub to: Option<u64>,
    /// A bot's name or id.
    pub bot: Option<String>,
    /// An event's or a decision's kind; for spans, a behaviour anywhere on the branch.
    pub kind: Option<String>,
    /// Text that it must contain, in upper or lower case.
    #[param(max_length = 200)]
    pub text: Option<String>,
}
