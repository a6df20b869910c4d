use std::borrow::Cow;

use botscope_trace::{
    BotId, FrameNumber, Vec3,
    memory::{NAME_CHARACTERS, shortened},
    weigh_fields,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::spelling::SENTENCE_CHARACTERS;

/// One episode in which one bot was stuck. Seconds count from the recording's first frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Incident {
    /// The bot's id and the start frame. It still finds the episode if another diagnosis moves that frame.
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
    /// When the bot had last spawned or been put somewhere else. What came before is no lead-up to this.
    #[serde(default)]
    pub appeared_seconds: f64,
    /// The play time that it cost, which leaves out pauses.
    pub seconds_lost: f32,
    /// The match clock at the start, if the game gives one.
    pub clock: Option<f32>,
    /// In metres, with y up.
    #[schema(value_type = [f32; 3])]
    pub position: Vec3,
    /// The same place in the game's own axes and units: two numbers for a flat world.
    #[serde(default)]
    pub game_position: Vec<f32>,
    /// The name of the region that holds `position`.
    pub region: Option<String>,
    /// The region and `game_position`, for people.
    #[serde(default)]
    pub place: String,
    /// One of [`CAUSES`](crate::CAUSES). Later versions may add more.
    pub cause: String,
    /// The name of the collider or prop at fault, if the trace gives one.
    pub object: Option<String>,
    /// What stopped it, in a sentence.
    pub summary: String,
    /// What it was trying to do, and which decision sent it.
    pub trying: String,
    /// The names of the other bots involved.
    pub others: Vec<String>,
    /// The id of the incident of the stuck bot that this one queued behind.
    pub behind: Option<String>,
    /// The id of the incident that this one follows from: the head of its queue, or the first of its crowd.
    pub root: Option<String>,
    /// How it ended.
    pub ending: String,
    /// In order of frame.
    pub evidence: Vec<Evidence>,
    /// What to try.
    pub suggestion: String,
    /// The trace fields that would settle an `unknown` cause, or say more of a known one.
    pub needs: Vec<String>,
}

weigh_fields! { Incident { id, bot, game_position, region, place, cause, object, summary, trying, others, behind, root, ending, evidence, suggestion, needs } }

impl Incident {
    /// Cuts short whatever a game's own text has made too long.
    pub(crate) fn shortened(mut self) -> Self {
        let names = [&mut self.bot].into_iter().chain(&mut self.object);
        names.for_each(|name| shorten(name, NAME_CHARACTERS));
        let sentences =
            [&mut self.place, &mut self.summary, &mut self.trying, &mut self.ending, &mut self.suggestion];
        let evidence = self.evidence.iter_mut().map(|evidence| &mut evidence.text);
        sentences.into_iter().chain(evidence).for_each(|text| shorten(text, SENTENCE_CHARACTERS));
        self
    }
}

fn shorten(text: &mut String, characters: usize) {
    if let Cow::Owned(short) = shortened(text, characters) {
        *text = short;
    }
}

/// A fact that can be seen in one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Evidence {
    #[schema(value_type = u64)]
    pub frame: FrameNumber,
    pub seconds: f64,
    pub text: String,
}

weigh_fields! { Evidence { text } }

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
