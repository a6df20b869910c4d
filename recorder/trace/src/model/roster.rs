use serde::{Deserialize, Serialize};

use super::{BotId, Text, is_default};

/// What stays true of a bot for as long as it plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotInfo {
    /// The number that frames know it by.
    pub id: BotId,
    /// What reports call it: `bot-7` unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Text,
    /// Its side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<Text>,
    /// A player, who is never diagnosed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub human: bool,
    /// Its body's radius.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<f32>,
    /// Its height when standing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<f32>,
    /// It has arrived when this near to its goal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrive_radius: Option<f32>,
    /// Its top speed, in metres a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
    /// The highest step that it climbs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step_height: Option<f32>,
    /// The whole horizontal angle that it sees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub field_of_view: Option<f32>,
    /// How far it sees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sight_range: Option<f32>,
    /// The name of the header's [`Graph`](super::Graph) that drives it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub graph: Option<Text>,
}

impl BotInfo {
    /// A bot of ordinary size with no team.
    pub fn new(id: impl Into<BotId>, name: &str) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            team: None,
            human: false,
            radius: None,
            height: None,
            arrive_radius: None,
            speed: None,
            step_height: None,
            field_of_view: None,
            sight_range: None,
            graph: None,
        }
    }

    /// Sets its side.
    pub fn with_team(mut self, team: &str) -> Self {
        self.team = Some(team.into());
        self
    }

    /// Sets its body's size.
    pub fn with_size(mut self, radius: f32, height: f32) -> Self {
        self.radius = Some(radius);
        self.height = Some(height);
        self
    }

    /// Its radius, or 0.4 m when the game gives none.
    pub fn radius(&self) -> f32 {
        self.radius.unwrap_or(0.4)
    }

    /// Its height, or 1.8 m when the game gives none.
    pub fn height(&self) -> f32 {
        self.height.unwrap_or(1.8)
    }

    /// Its arrival radius, or 0.5 m when the game gives none.
    pub fn arrive_radius(&self) -> f32 {
        self.arrive_radius.unwrap_or(0.5)
    }

    /// A bot that appears in frames without an introduction.
    pub(crate) fn unlisted(id: BotId) -> Self {
        Self::new(id, &format!("bot-{id}"))
    }

    pub(crate) fn name_if_unnamed(&mut self) {
        if self.name.is_empty() {
            self.name = Self::unlisted(self.id).name;
        }
    }
}
