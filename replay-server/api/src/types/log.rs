//! What happened in a session, as finished text. Seconds count from its first frame.

use botscope_diagnose::Spot;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EventEntry {
    pub frame: u64,
    pub seconds: f64,
    pub bot: Option<String>,
    pub bot_id: Option<i64>,
    pub kind: String,
    pub text: Option<String>,
    /// The other party: who was shot at or hit, or the killer.
    pub other: Option<String>,
    /// The event's own `pos`, or else its bot's, in metres with y up.
    pub position: Option<[f32; 3]>,
    /// The same place in the game's own axes and units: two numbers for a flat world.
    pub game_position: Option<Vec<f32>>,
    /// The name of the region that holds `position`.
    pub region: Option<String>,
    /// For a death in a fall, where the bot last had footing.
    pub fell_from: Option<Spot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EventKind {
    pub kind: String,
    /// How many there are.
    pub events: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct DecisionEntry {
    pub frame: u64,
    pub seconds: f64,
    pub bot: String,
    pub bot_id: i64,
    /// `start`, `end`, `transition` or `choice`.
    pub kind: String,
    /// The node as its branch, or the state.
    pub node: String,
    /// The state that was left, or the node that this one replaces.
    pub from: Option<String>,
    /// How a node ended.
    pub result: Option<String>,
    /// What a choice picked.
    pub chosen: Option<String>,
    pub reason: Option<String>,
    pub rejected: Vec<Loser>,
}

/// An option that lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Loser {
    pub option: String,
    pub reason: String,
}

/// An unbroken run of one branch in one bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SpanEntry {
    pub bot: String,
    pub bot_id: i64,
    /// The branch, root first.
    pub behaviour: String,
    pub start_frame: u64,
    /// The frame after its last.
    pub end_frame: u64,
    pub start_seconds: f64,
    pub end_seconds: f64,
    /// Its length without pauses.
    pub play_seconds: f64,
}

/// Branches that run in parallel each count in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct BehaviourTime {
    pub bot: String,
    pub bot_id: i64,
    pub behaviour: String,
    pub play_seconds: f64,
    /// How many times it started.
    pub spans: u32,
}
