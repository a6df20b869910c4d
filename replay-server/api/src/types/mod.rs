//! What goes over the wire. The comments here are the text of the OpenAPI document.

mod filter;
mod job;
mod log;
mod note;
mod session;

use botscope_diagnose::Incident;
pub use filter::{
    EventFilter, IncidentFilter, IncidentOrder, LogFilter, Paging, Scope, SessionFilter, SessionOrder,
};
pub use job::{Job, JobFile, JobState};
pub use log::{BehaviourTime, DecisionEntry, EventEntry, EventKind, Loser, SpanEntry};
pub use note::{Note, NoteText};
use serde::{Deserialize, Serialize};
pub use session::{Build, Geometry, Level, Session, SessionChange, SessionState, StoredFile, VideoInfo};
use utoipa::ToSchema;

/// Part of a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The `cursor` of the next page, or null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

/// What went wrong, as in RFC 9457.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    pub status: u16,
    /// The status in words.
    pub title: String,
    /// What was wrong, where, and what to do.
    pub detail: String,
}

/// An incident, and the session that it is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SessionIncident {
    pub session: String,
    pub level: Option<String>,
    pub build: Option<String>,
    #[serde(flatten)]
    pub incident: Incident,
}

/// An event, and the session that it is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SessionEvent {
    pub session: String,
    pub level: Option<String>,
    pub build: Option<String>,
    #[serde(flatten)]
    pub event: EventEntry,
}
