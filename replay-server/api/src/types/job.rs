use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A clip that the server was asked to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Job {
    pub id: i64,
    /// Where to poll it.
    pub url: String,
    pub session: String,
    /// What it is of, such as `0:03 to 0:04` or `3 parts`.
    pub subject: String,
    /// The id or number of the incident, if it is of that alone.
    pub incident: Option<String>,
    pub state: JobState,
    /// From 0 to 1.
    pub progress: f64,
    /// Once it is done: each clip, followed by its bug report and slices of trace.
    pub files: Vec<JobFile>,
    pub warnings: Vec<String>,
    /// Why it failed.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JobState {
    Queued,
    Running,
    Done,
    Failed,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct JobFile {
    pub name: String,
    /// What a browser saves it as. Files that are saved side by side find each other by these names.
    pub saved_as: String,
    pub bytes: u64,
    pub url: String,
}
