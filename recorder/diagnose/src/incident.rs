use botscope_trace::{BotId, FrameNumber, Vec3};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One episode in which one bot was stuck. Seconds count from the recording's first frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Incident {
    /// The bot's id and the start frame, so it survives diagnosing again.
    pub id: String,
    pub bot: String,
    #[schema(value_type = i64)]
    pub bot_id: BotId,
    /// The bot's last progress.
    #[schema(value_type = u64)]
    pub start_frame: FrameNumber,
    #[schema(value_type = u64)]
    pub end_frame: FrameNumber,
    pub start_seconds: f64,
    pub end_seconds: f64,
    /// The play time that it cost, which leaves out pauses.
    pub seconds_lost: f32,
    /// The match clock at the start, if the game gives one.
    pub clock: Option<f32>,
    #[schema(value_type = [f32; 3])]
    pub position: Vec3,
    /// The name of the region that holds `position`.
    pub region: Option<String>,
    /// One of [`CAUSES`](crate::CAUSES). Later versions may add more.
    pub cause: String,
    /// What stopped it, in a sentence.
    pub summary: String,
    /// What it was trying to do, and which decision sent it.
    pub trying: String,
    /// The names of the other bots involved.
    pub others: Vec<String>,
    /// The id of the incident of the stuck bot that this one queued behind.
    pub behind: Option<String>,
    /// How it ended.
    pub ending: String,
    /// In order of frame.
    pub evidence: Vec<Evidence>,
    /// What to try.
    pub suggestion: String,
    /// The trace fields that would settle an `unknown` cause.
    pub needs: Vec<String>,
}

/// A fact that can be seen in one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Evidence {
    #[schema(value_type = u64)]
    pub frame: FrameNumber,
    pub seconds: f64,
    pub text: String,
}

/// When a frame was, by each clock that a user may go by.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct When {
    pub frame: FrameNumber,
    /// Since the first frame.
    pub seconds: f64,
    pub match_clock: Option<f32>,
}

impl When {
    pub fn of(frame: &botscope_trace::Frame, first_time: f64) -> Self {
        Self { frame: frame.number, seconds: frame.time - first_time, match_clock: frame.clock.value() }
    }

    pub fn shows(self, text: impl Into<String>) -> Evidence {
        Evidence { frame: self.frame, seconds: self.seconds, text: text.into() }
    }
}
