use std::collections::BTreeMap;

use botscope_trace::Summary;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A recording on the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Session {
    #[serde(flatten)]
    #[schema(value_type = SummarySchema)]
    pub summary: Summary,
    pub title: Option<String>,
    pub state: SessionState,
    /// How many incidents it has.
    pub incidents: u32,
    /// How many of them have each cause.
    pub causes: BTreeMap<String, u32>,
    /// The play time that they cost together.
    pub seconds_lost: f64,
    /// The version of Botscope that found them.
    pub diagnosed_by: String,
    /// The version of the diagnosis that found them. A server with another one diagnoses it again.
    #[serde(default)]
    #[schema(required)]
    pub diagnosis_version: u32,
    pub trace_bytes: u64,
    /// 0 if it has no video.
    pub video_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SessionState {
    /// It is still arriving.
    Live,
    /// The recording was finished, and all of it is here.
    Complete,
    /// It stopped arriving before its end. It is live again if more comes.
    Incomplete,
}

impl SessionState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Live => "live",
            Self::Complete => "complete",
            Self::Incomplete => "incomplete",
        }
    }
}

/// What `botscope info --json` prints.
#[derive(ToSchema)]
#[schema(as = Summary)]
#[expect(dead_code, reason = "it describes Summary, whose crate knows nothing of OpenAPI")]
struct SummarySchema {
    id: String,
    game: Option<String>,
    level: Option<String>,
    build: Option<String>,
    seed: Option<u64>,
    /// When the match began.
    date: Option<String>,
    tags: Vec<String>,
    tick_hz: f64,
    frames: u64,
    first_frame: Option<u64>,
    last_frame: Option<u64>,
    /// From the first frame to the last.
    seconds: f64,
    /// Everyone who is on the roster or appears, as in the header of trace lines.
    #[schema(value_type = Vec<Object>)]
    bots: (),
    /// The last score of each team.
    score: BTreeMap<String, Option<f32>>,
    /// The winning team's name, or `draw`.
    result: Option<String>,
    complete: bool,
    /// Missing frames, each with `from`, `to` (excluded) and `reason`.
    #[schema(value_type = Vec<Object>)]
    gaps: (),
    /// The first frame's time, which all other seconds count from.
    first_time: f64,
}

/// A field that is absent stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SessionChange {
    /// An empty one removes the title.
    #[schema(max_length = 200)]
    pub title: Option<String>,
    /// The title that `title` is meant to replace, or empty for none. If it has a third by now, nothing is
    /// changed and the answer is 409.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_title: Option<String>,
    /// These replace all of its tags.
    #[schema(max_items = 100)]
    pub tags: Option<Vec<String>>,
    /// Tags to add. Unlike `tags`, it keeps what someone else has added meanwhile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(max_items = 100)]
    pub add_tags: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove_tags: Vec<String>,
}

/// A file of a recording, and how much of it is safely stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StoredFile {
    /// `trace.bst`, or the name of a file in the recording's `video` folder.
    pub name: String,
    pub bytes: u64,
}

/// A session's video as one MP4, and where that lies among its frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct VideoInfo {
    /// The bytes here never change, even while the session grows.
    pub url: String,
    /// When its first picture is, in seconds from the session's first frame.
    pub start: f64,
    pub seconds: f64,
    /// Pictures a second.
    pub rate: f64,
}

/// A level that sessions were played on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Level {
    pub level: String,
    pub sessions: u32,
    pub incidents: u32,
    /// The builds that played it, with the one that did so last first.
    pub builds: Vec<String>,
}

/// One shape that a level has had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Geometry {
    /// A digest of the level's triangles, or else of its navmesh. It is `none` for traces that have neither.
    pub geometry: String,
    /// When the first session on it began.
    pub date: String,
    pub sessions: u32,
    /// The builds that played on it.
    pub builds: Vec<String>,
}

/// What the sessions of one build add up to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Build {
    pub build: String,
    /// When the first of them began.
    pub date: String,
    pub sessions: u32,
    /// The play time of all their bots.
    pub bot_hours: f64,
    pub incidents: u32,
    /// How many of those have each cause.
    pub causes: BTreeMap<String, u32>,
    /// Null if no bot played.
    pub incidents_per_bot_hour: Option<f64>,
    pub seconds_lost: f64,
}
