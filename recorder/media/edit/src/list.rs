//! The edit list and its parts.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Camera, Output, Overlay, Span, Transition, VERSION, is_default, time};

const TITLE_SECONDS: f64 = 2.0;

fn is_usual_for_a_title(seconds: &f64) -> bool {
    *seconds == TITLE_SECONDS
}

/// Everything that makes a clip. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EditList {
    pub version: u32,
    /// The recording or video of each part that names none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Drops what the game marks as menu, loading or paused.
    #[serde(skip_serializing_if = "is_default")]
    pub play_only: bool,
    /// Into each part that names none.
    #[serde(skip_serializing_if = "is_default")]
    pub transition: Transition,
    /// How long the clip takes to come up from black and silence, and to go down again.
    #[serde(skip_serializing_if = "is_default")]
    pub fade: f64,
    /// How long a title card stays. Two seconds if absent.
    #[serde(skip_serializing_if = "is_usual_for_a_title")]
    pub title_seconds: f64,
    /// A title card after the last part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closing_title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub output: Output,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<Music>,
    /// What to keep, in the order that it plays. With none, the whole of `source` is kept.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

impl Default for EditList {
    fn default() -> Self {
        Self {
            version: VERSION,
            source: None,
            play_only: false,
            transition: Transition::Cut,
            fade: 0.0,
            title_seconds: TITLE_SECONDS,
            closing_title: None,
            output: Output::default(),
            music: None,
            parts: Vec::new(),
        }
    }
}

impl EditList {
    /// The bug report of one incident, given by its id or its number.
    pub fn of_incident(source: impl Into<String>, incident: impl Into<String>) -> Self {
        Self { source: Some(source.into()), parts: vec![Part::of_incident(incident)], ..Self::default() }
    }
}

/// A range to keep, and how to show it. It holds the pictures that start inside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = ClipPart)]
pub struct Part {
    /// Goes into the name of a separate file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A recording or a video.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Another run of the same scenario, to show in the right half of the picture. Both are drawn from their traces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beside: Option<String>,
    /// Seconds from the source's first frame. Its start, or the incident's lead-up, if absent.
    #[serde(deserialize_with = "time::optional", skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    /// The end of the source, or of the incident, if absent.
    #[serde(deserialize_with = "time::optional", skip_serializing_if = "Option::is_none")]
    pub to: Option<f64>,
    /// An incident's id, or its number counted from 1. It chooses whichever of the range, camera
    /// and overlays are absent, and a bug report is written beside the clip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incident: Option<String>,
    /// A title card before the part. Lines after the first are smaller.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Shown at the foot of every picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    /// 0.5 is slow motion at half speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<Camera>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overlays: Vec<Overlay>,
    /// From what comes before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transition: Option<Transition>,
    /// Ranges to leave out, in the source's time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cut: Vec<Span>,
}

impl Part {
    pub fn keeping(span: Span) -> Self {
        Self { from: span.from, to: span.to, ..Self::default() }
    }

    pub fn of_incident(id: impl Into<String>) -> Self {
        Self { incident: Some(id.into()), ..Self::default() }
    }

    pub fn span(&self) -> Span {
        Span { from: self.from, to: self.to }
    }
}

/// Plays under the whole clip: it loops if it is short, and fades out at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Music {
    pub file: String,
    /// 1 is as loud as the file. If absent, that where the clip is silent, and quieter under the
    /// sources' own sound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub volume: Option<f64>,
}
