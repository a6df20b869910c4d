use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A remark on a session. One that has a frame is a bookmark, and needs no text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Note {
    pub id: i64,
    pub frame: Option<u64>,
    /// The name of the bot that it is about.
    pub bot: Option<String>,
    /// That bot's id, unless an older release took the note.
    pub bot_id: Option<i64>,
    pub text: String,
    /// When it was first written, in RFC 3339.
    pub created: String,
}

/// All that a user gives of a note.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NoteText {
    pub frame: Option<u64>,
    /// A bot's name or id. `#7` is always an id.
    pub bot: Option<String>,
    #[schema(max_length = 10000)]
    pub text: String,
    /// The text that this is meant to replace. If the note has another by now, the answer is 409.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_text: Option<String>,
}
