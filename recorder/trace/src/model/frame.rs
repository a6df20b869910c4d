use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Bot, BotId, Event, Field, FrameNumber, Header, MatchState, Phrase, Prop, PropId, Shape, Step, Text, Vec3,
    is_default,
};
use crate::memory::Intake;

/// Everything that is known of one tick, with every held field filled in.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Rises, and may skip.
    pub number: FrameNumber,
    /// Seconds: the game's own when `timed`, else `number / tick_hz`.
    pub time: f64,
    /// Whether the game gave `time`.
    pub timed: bool,
    /// The frames that were lost just before this one.
    pub gap: Option<Gap>,
    /// The match clock that players see, in seconds.
    pub clock: Field<f32>,
    /// The view that the video shows.
    pub camera: Field<Camera>,
    /// Phase, score and objectives.
    pub state: Arc<MatchState>,
    /// Every bot that has appeared and not left, in order of id.
    pub bots: Vec<Bot>,
    /// Every prop that has been placed and has not left, in order of id.
    pub props: Vec<Prop>,
    /// What happened.
    pub events: Vec<Event>,
    /// What the game drew for debugging.
    pub shapes: Vec<Shape>,
    pub(crate) step: Step,
    pub(crate) intake: Intake,
}

impl Frame {
    /// The bot with this id, if it is present.
    pub fn bot(&self, id: BotId) -> Option<&Bot> {
        self.bots.binary_search_by_key(&id, |bot| bot.id).ok().map(|index| &self.bots[index])
    }

    /// The prop with this id, if it is present.
    pub fn prop(&self, id: PropId) -> Option<&Prop> {
        self.props.binary_search_by_key(&id, |prop| prop.id).ok().map(|index| &self.props[index])
    }

    /// False in menus, pauses and loading.
    pub fn is_play(&self) -> bool {
        self.state.phase.get().is_none_or(|phase| &**phase == "play")
    }

    /// The name of a bot in this frame, or else on the header's roster.
    pub fn name_of(&self, id: BotId, header: &Header) -> Text {
        self.bot(id).map_or_else(|| header.name_of(id), |bot| bot.info.name.clone())
    }

    /// A phrase of this frame as finished text.
    pub fn say(&self, phrase: &Phrase, header: &Header) -> String {
        phrase.format(|id| self.name_of(id, header))
    }
}

/// A perspective view with y up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Camera {
    /// The eye.
    pub pos: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// The vertical field of view: 60 degrees unless given.
    #[serde(default = "usual_fov")]
    pub fov: f32,
}

fn usual_fov() -> f32 {
    std::f32::consts::FRAC_PI_3
}

/// Frames that were played and are missing. Nothing holds across a gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gap {
    /// The first missing frame.
    pub from: FrameNumber,
    /// The frame after the last missing one.
    pub to: FrameNumber,
    /// `dropped` by a recorder that could not keep up, or `damaged` on disk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Text,
}

impl Gap {
    pub(crate) fn new(from: u64, to: u64, reason: &str) -> Self {
        Self { from: from.into(), to: to.into(), reason: reason.into() }
    }
}
