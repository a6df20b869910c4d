//! What a search gives.

use botscope_trace::{BotId, FrameNumber};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const MOST_SPANS: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Found {
    /// In order of their start.
    pub spans: Vec<Span>,
    /// Why there may be fewer than expected.
    pub warnings: Vec<String>,
}

/// An unbroken time in which the condition held for one bot. Seconds count from the first frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = FoundSpan)]
pub struct Span {
    pub bot: String,
    #[schema(value_type = i64)]
    pub bot_id: BotId,
    #[schema(value_type = u64)]
    pub start_frame: FrameNumber,
    /// The frame after its last.
    #[schema(value_type = u64)]
    pub end_frame: FrameNumber,
    pub start_seconds: f64,
    pub end_seconds: f64,
    /// Its length without pauses.
    pub play_seconds: f64,
}
