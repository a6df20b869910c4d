use serde::{Deserialize, Serialize};

use super::{BotId, Phrase, Text, Value, Vec3, is_default};

/// Something that happened in one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// Who did it, or whom it happened to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bot: Option<BotId>,
    /// Botscope knows `shot`, `hit`, `death`, `spawn`, `teleport`, `capture`, `score` and `bookmark`.
    pub kind: Text,
    /// What to tell the user.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Phrase>,
    /// The other party: who was shot at or hit, or the killer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other: Option<BotId>,
    /// Where it happened, or where a shot starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pos: Option<Vec3>,
    /// Where a shot ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Vec3>,
    /// An amount, such as damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Value>,
}

impl Event {
    /// An event that says nothing but its kind.
    pub fn new(kind: &str) -> Self {
        Self { bot: None, kind: kind.into(), text: None, other: None, pos: None, to: None, value: None }
    }
}
