//! What a diagnosis looked at and let pass, so that its silence can be trusted.

use botscope_trace::{BotId, FrameNumber, Vec3};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What was checked, what was excused, and what came nearest to being an incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Coverage {
    /// How many bots were watched. Humans are not.
    pub bots: usize,
    /// Play time, without pauses, menus and gaps.
    pub seconds: f64,
    /// Play time of all living bots together.
    pub bot_seconds: f64,
    /// The parts of `bot_seconds` in which a bot had a reason to get nowhere, the longest first.
    pub excused: Vec<Excused>,
    /// The causes that the trace cannot reveal.
    pub unchecked: Vec<Unchecked>,
    /// The nearest first.
    pub nearest_misses: Vec<NearMiss>,
    /// The same for two runs only if their bots make exactly the same moves.
    #[serde(default)]
    pub fingerprint: Option<u32>,
    /// There only if memory ran short: a long episode was then judged on about this many seconds from its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged_seconds: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Excused {
    /// As `holding (guard)` or `queueing`.
    pub reason: String,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Unchecked {
    pub cause: String,
    /// The fields that the trace never writes.
    pub needs: Vec<String>,
}

/// A time without progress that was too short, or too usual, to be an incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NearMiss {
    pub bot: String,
    #[schema(value_type = i64)]
    pub bot_id: BotId,
    #[schema(value_type = u64)]
    pub start_frame: FrameNumber,
    pub start_seconds: f64,
    pub seconds_lost: f32,
    #[schema(value_type = [f32; 3])]
    pub position: Vec3,
    /// The same place in the game's own axes and units.
    #[serde(default)]
    pub game_position: Vec<f32>,
    /// What happened, and why it is no incident.
    pub summary: String,
}
