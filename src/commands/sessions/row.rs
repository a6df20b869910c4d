use std::collections::BTreeMap;

use botscope_api::SessionState;
use jiff::Timestamp;
use serde::Serialize;

/// A recording or a session.
#[derive(Serialize)]
pub struct Row {
    /// Its folder or URL, which other commands take as `REC`.
    pub recording: String,
    pub id: String,
    pub title: Option<String>,
    pub date: Option<Timestamp>,
    pub game: Option<String>,
    pub level: Option<String>,
    pub build: Option<String>,
    pub seed: Option<u64>,
    pub tags: Vec<String>,
    pub seconds: f64,
    pub result: Option<String>,
    pub state: SessionState,
    /// Its incidents by cause, if it has been diagnosed.
    pub causes: Option<BTreeMap<String, u32>>,
}

pub fn owned(text: &Option<botscope_trace::Text>) -> Option<String> {
    text.as_deref().map(str::to_owned)
}
